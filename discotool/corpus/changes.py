"""What one step of work, or one batch of model output, has changed."""

from dataclasses import dataclass
from enum import Enum, auto

from discotool.corpus.text.spans import Place


class Kind(Enum):
    # Which documents there are, and their names, languages, splits and metadata.
    DOCUMENTS = auto()
    # Letters, words, sentences or pairs.
    TEXT = auto()
    ANNOTATIONS = auto()
    SCHEME = auto()
    # The lexicon's entries or its standing rules.
    LEXICON = auto()
    GUIDELINES = auto()
    # Who annotates, or what they are called.
    ANNOTATORS = auto()
    # Which language the curator works on.
    CURATED_LANGUAGE = auto()
    SUGGESTIONS = auto()
    MODELS = auto()
    HISTORY = auto()


class Cause(Enum):
    EDIT = auto()
    UNDO = auto()
    REDO = auto()
    MODELS = auto()
    # Another program wrote to the file, so the documents and pairs are not known.
    ELSEWHERE = auto()


@dataclass(frozen=True)
class Changes:
    name: str
    kinds: frozenset[Kind]
    documents: frozenset[int] = frozenset()
    # The pairs whose content changed. Pairs that were added or removed with their documents are not listed.
    pairs: frozenset[int] = frozenset()
    cause: Cause = Cause.EDIT
    # Where the step was made: on a pair, or on a relation at a place.
    pair_id: int | None = None
    relation_id: int | None = None
    place: Place | None = None

    def touches(self, *kinds: Kind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def is_replay(self) -> bool:
        return self.cause in (Cause.UNDO, Cause.REDO)

    @property
    def is_only_suggestions(self) -> bool:
        return self.kinds == {Kind.SUGGESTIONS}


def of_models(kind: Kind, pairs: list[int] | None = None) -> Changes:
    return Changes("", frozenset([kind]), pairs=frozenset(pairs or ()), cause=Cause.MODELS)
