"""Asks the models about what is on screen, and keeps their answers for Pairs and Talk alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.pairs.pair import Side
from discotool.corpus.relations.passages import Learned
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Span
from discotool.gui.services.change_feed import ChangeFeed
from discotool.gui.services.suggestion_scheduler import SuggestionScheduler
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import suggesting
from discotool.project.pairs.answers import Answers, basis


class Question(NamedTuple):
    """Relations to find arguments or senses for, with the text around them."""

    document_id: int
    outline: Outline
    relations: Sequence[Relation]


class ModelAnswers(QObject):
    # A document's id, and the spans of the connectives whose senses have come.
    senses_arrived = Signal(object, object)
    # A document's id, and the places of the relations whose guesses have come.
    guesses_arrived = Signal(object, object)
    # From the job's thread: the basis that a question was asked on, a document's id, and the answers.
    _ranked = Signal(object)
    _related = Signal(object)

    def __init__(self, project: ProjectFile, feed: ChangeFeed, scheduler: SuggestionScheduler) -> None:
        """Make it before the workspaces, so that it drops what is out of date before they follow a change."""
        super().__init__()
        self.known = Answers()
        self._project = project
        self._scheduler = scheduler
        self._basis = basis(project)
        self._ranked.connect(self._on_ranked)
        self._related.connect(self._on_related)
        feed.changed.connect(self._follow)

    def ask_for_senses(self, side: Side, spans: Sequence[Span]) -> None:
        """The question takes the place of an earlier one that has not begun."""
        asked_on = self._basis

        def work() -> None:
            rankings = suggesting.rank_senses(self._project, self._scheduler.worker, side, spans)
            self._ranked.emit((asked_on, side.document_id, dict(zip(spans, rankings, strict=True))))

        self._scheduler.before_pairs(work)

    def ask_for_guesses(self, questions: Sequence[Question]) -> None:
        """The questions take the place of earlier ones that have not begun."""
        asked_on = self._basis

        def work() -> None:
            for document_id, outline, relations in questions:
                guesses = suggesting.relate(self._project, self._scheduler.worker, outline, relations)
                places = (relation.place for relation in relations)
                self._related.emit((asked_on, document_id, dict(zip(places, guesses, strict=True))))

        self._scheduler.after_pairs(work)

    def add_guesses(self, document_id: int, guesses: Mapping[Span, Learned | None]) -> None:
        if new := guesses.keys() - self.known.learned(document_id).keys():
            self.known.add_learned(document_id, guesses)
            self.guesses_arrived.emit(document_id, new)

    def _on_ranked(self, answer: tuple[object, int, Mapping[Span, Ranking]]) -> None:
        asked_on, document_id, rankings = answer
        if asked_on is self._basis:
            self.known.add_rankings(document_id, rankings)
            self.senses_arrived.emit(document_id, list(rankings))

    def _on_related(self, answer: tuple[object, int, Mapping[Span, Learned | None]]) -> None:
        asked_on, document_id, guesses = answer
        if asked_on is self._basis:
            self.add_guesses(document_id, guesses)

    def _follow(self, changes: Changes) -> None:
        may_differ = changes.touches(Kind.TEXT, Kind.DOCUMENTS, Kind.SCHEME, Kind.MODELS)
        if may_differ and (present := basis(self._project)) != self._basis:
            self._basis = present
            self.known.clear()
