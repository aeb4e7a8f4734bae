"""What the models say on request: the senses of a new connective, and guesses for arguments and gaps."""

from collections import defaultdict
from collections.abc import Mapping

from discotool.corpus.pairs.pair import Side
from discotool.corpus.relations.passages import Learned
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.spans import Span
from discotool.project.file.opening import ProjectFile
from discotool.store.core.settings import load_scheme, read_setting
from discotool.store.journal import journal
from discotool.store.training import versions


class Answers:
    """Holds the answers by document and place. They are not stored, and an answer once given stays."""

    def __init__(self) -> None:
        self._rankings: dict[int, dict[Span, Ranking]] = defaultdict(dict)
        self._learned: dict[int, dict[Span, Learned | None]] = defaultdict(dict)

    def rankings(self, document_id: int) -> Mapping[Span, Ranking]:
        """The senses of connectives that the tagger did not find itself."""
        return self._rankings[document_id]

    def learned(self, document_id: int) -> Mapping[Span, Learned | None]:
        """The guess for each signal or gap, or None where the model has none."""
        return self._learned[document_id]

    def add_rankings(self, document_id: int, rankings: Mapping[Span, Ranking]) -> None:
        for span, ranking in rankings.items():
            self._rankings[document_id].setdefault(span, ranking)

    def add_learned(self, document_id: int, learned: Mapping[Span, Learned | None]) -> None:
        for place, guess in learned.items():
            self._learned[document_id].setdefault(place, guess)

    def ranked(self, side: Side) -> Side:
        """Returns the side with these senses on its accepted connectives."""
        return side.with_rankings(self._rankings[side.document_id])

    def clear(self) -> None:
        self._rankings.clear()
        self._learned.clear()


def basis(project: ProjectFile) -> object:
    """Returns a value that changes when answers go out of date: with the texts, the scheme or the models."""
    with project.store.read() as connection:
        in_use = [version.id for version in versions.versions(connection) if version.active]
        return (
            journal.recuts(connection),
            load_scheme(connection),
            read_setting(connection, "encoder"),
            in_use,
        )
