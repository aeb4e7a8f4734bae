"""The AG and PJ recipes of Chapados Muermans and Kosseim (2022), for one pair at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.corpus_labels import AG, PJ
from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.pair import Flag, Mark, Pair, Side
from discotool.corpus.pairs.projection import linked_span
from discotool.corpus.pairs.risk import as_unread
from discotool.corpus.relations.origins import COLON, CURATOR, IMPORT, LEXICON, NEAR_MISS, PROJECTION
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import Span, overlaps

METHODS = {AG: "agreement", PJ: "projection"}
PAPER_THRESHOLD = 0.85
# The origins of the connectives that a person added to the tagger's.
_ADDED = CURATOR, COLON, NEAR_MISS, LEXICON


@dataclass(frozen=True, kw_only=True)
class Recipe:
    # None means the encoder's threshold, or with `paper` the paper's.
    threshold: float | None = None
    need_candidate: bool = True
    # The share to drop of the sentences with a candidate in non-discourse use.
    drop_share: float = 0.5
    seed: int = 0
    # Links and scores from multilingual BERT's layer 8 with itermax, in place of the project's. As in the
    # paper, no step spares a sentence that a person corrected.
    paper: bool = False
    # Whether the corpus has exactly the sentences that were last sent to the queue, whatever the steps say.
    as_listed: bool = False

    def __post_init__(self) -> None:
        if not (0 <= (self.threshold or 0) <= 1 and 0 <= self.drop_share <= 1):
            raise DiscotoolError("The threshold and the share to drop must each be between 0 and 1.")

    def lot(self, words: Sequence[str]) -> bytes:
        """Returns a sentence's seeded random sort key, independent of the rest of the project."""
        return blake2b(f"{self.seed} {' '.join(words)}".encode(), digest_size=8).digest()


def list_name(method: str, language: str) -> str:
    """Returns the name of a build, and of its list in the queue."""
    return f"{method.upper()} {language}"


def method_of(name: str) -> str:
    """Returns the method of the subset or the list of this name, or "" if it is no synthetic corpus."""
    method = name.partition(" ")[0].lower()
    return method if method in METHODS else ""


def qualifies(method: str, matches: Sequence[Match], side: int) -> bool:
    if method == AG:
        return all(map(_agrees, matches))
    return any(mark.side == side and mark.origin == PROJECTION for match in matches for mark in match.marks)


def agrees_but_for_corrections(pair: Pair, matches: Sequence[Match]) -> bool:
    """Whether each connective agrees, or a person has added it, resized it, or rejected its counterpart.

    Unlike `as_proposed`, this still holds once a retrained model has learnt the corrections.
    """
    return all(_agrees(match) or any(_is_corrected(pair, mark) for mark in match.marks) for match in matches)


def as_proposed(pair: Pair, links: frozenset[Link]) -> Pair:
    """Returns the pair as it would be if nobody had corrected anything in it. `links` are the aligner's."""
    if any(map(_came_annotated, pair.sides)):
        return pair
    return replace(pair, sides=tuple(map(_uncorrected, pair.sides)), links=links, drawn=frozenset())


def has_corrections(pair: Pair, matches: Sequence[Match], proposed: Sequence[Match]) -> bool:
    """Whether a person has changed which words are connectives, or which of them translate each other."""
    if any(side.rejected or any(mark.origin in _ADDED for mark in side.accepted) for side in pair.sides):
        return True
    return _couples(matches) != _couples(proposed) or _agreeing(matches) != _agreeing(proposed)


def _uncorrected(side: Side) -> Side:
    # To accept a suggestion is no correction, even if a later standing rule would hide it.
    suggested = {mark.span for mark in side.suggestions}
    accepted = tuple(mark for mark in side.accepted if mark.span in suggested and mark.origin not in _ADDED)
    return replace(as_unread(side), accepted=accepted, alone=frozenset())


def _agrees(match: Match) -> bool:
    return match.comparison in ((Flag.AGREE,), (Flag.SENSE_DIFFERS,))


def _agreeing(matches: Sequence[Match]) -> int:
    """Counts the matches that agree, and the projections, which come to agree when they are accepted."""
    return sum(_agrees(match) or any(mark.origin == PROJECTION for mark in match.marks) for match in matches)


def _couples(matches: Sequence[Match]) -> set[tuple[tuple[int, Span], ...]]:
    return {tuple((mark.side, mark.span) for mark in match.marks) for match in matches}


def _is_corrected(pair: Pair, mark: Mark) -> bool:
    if mark.accepted and mark.origin in _ADDED:
        return True
    if any(overlaps(mark.span, span) for span in pair.sides[mark.side].rejected):
        return True
    linked = linked_span(pair, mark.side, mark.span)
    return any(overlaps(linked, span) for span in pair.sides[1 - mark.side].rejected)


def _came_annotated(side: Side) -> bool:
    """Whether it was imported with its labels, which then correct no proposal."""
    proposed = {mark.span for mark in side.suggestions if mark.origin == IMPORT}
    return any(mark.origin == IMPORT and mark.span not in proposed for mark in side.accepted)
