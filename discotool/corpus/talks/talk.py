"""A whole document as the annotator sees it."""

from dataclasses import dataclass
from functools import cached_property

from discotool.corpus.pairs.odds import is_faint, is_tentative
from discotool.corpus.relations.origins import COLON, DISPUTE, GAP, LEXICON, NEAR_MISS, PROJECTION, State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Review
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.sentences import Cue
from discotool.corpus.text.spans import Piece, Span, token_range


@dataclass(frozen=True)
class Item:
    """A relation in a talk: the annotator's if accepted, else a proposal."""

    relation: Relation
    state: State
    # A model version, or one of the origins in `relations.origins`.
    origin: str
    # The relation's id if it is accepted, or the suggestion's id if it is a stored suggestion.
    id: int | None = None
    # The imported file that it came from.
    source_id: int | None = None
    author: str = ""
    ranking: Ranking = ()
    confidence: float | None = None
    # Empty unless it is stored.
    uuid: str = ""
    # The id of the other language's relation that this proposal was carried from. Accepting links the two.
    carried_from: int | None = None

    @property
    def carried(self) -> bool:
        """Whether it is proposed with the arguments of a relation in the other language."""
        return self.carried_from is not None

    @cached_property
    def accepted(self) -> bool:
        return self.state == State.ACCEPTED

    @property
    def is_stored(self) -> bool:
        """Whether `id` is that of a relation."""
        return self.accepted or self.origin == DISPUTE

    @cached_property
    def tentative(self) -> bool:
        return is_tentative(self.confidence)

    @property
    def faint(self) -> bool:
        """Whether it is so unlikely that it gets no margin mark, label or flag, and never takes the focus."""
        return is_faint(self.confidence)

    @property
    def is_tagged(self) -> bool:
        """Whether the tagger or an imported file gave it, and not a rule or a translation."""
        return self.origin not in (COLON, GAP, LEXICON, NEAR_MISS, PROJECTION)

    @cached_property
    def place(self) -> Span:
        return self.relation.place

    @cached_property
    def key(self) -> object:
        """An identity that stays the same when the talk is reloaded."""
        return self.id if self.is_stored else self.place


@dataclass(frozen=True, kw_only=True)
class Talk:
    id: int
    name: str
    outline: Outline
    relations: tuple[Item, ...]
    # The suggestions from imported files, whole, and whether they are still open or not.
    imported: tuple[Item, ...]
    # The places of the proposals that the annotator turned down.
    refused: frozenset[Span]
    # One for each sentence.
    sentence_reviews: tuple[Review, ...]
    cues: tuple[Cue, ...]
    # In the gold, one version of each case that is still open.
    disputes: tuple[Item, ...] = ()

    @property
    def text(self) -> str:
        return self.outline.text

    @property
    def language(self) -> str:
        return self.outline.language

    def review_at(self, offset: int) -> Review:
        return self.sentence_reviews[self.outline.sentence_index(offset)]

    def cues_at(self, piece: Piece) -> tuple[Cue, ...]:
        return self.cues[slice(*token_range(piece, self._cue_extents))]

    @cached_property
    def _cue_extents(self) -> Span:
        return tuple((cue.start, cue.end) for cue in self.cues)
