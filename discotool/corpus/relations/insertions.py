"""Which connective to insert in an implicit relation of a given sense."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from discotool.corpus.relations.relation import IMPLICIT, Relation
from discotool.corpus.relations.senses import are_alike, at_level, plain_sense
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spelling import entry_key

# TED-CDB's way of saying that no word fits.
NO_WORD = "NONE"
# A word fits a sense if it has that sense in this share of its uses, or makes up this share of the sense's
# uses.
_LEAST_SHARE = 0.25
_PRECEDENCE = "Temporal.Asynchronous.Precedence"
_SUCCESSION = "Temporal.Asynchronous.Succession"
# The sense that a word has where it opens Arg2, as an inserted one does. The corpora count these words in the
# opposite direction too: 之后 means “afterwards” before a clause, and “after” at the end of one.
_DIRECTED: dict[str, dict[str, tuple[str, ...]]] = {
    "zh": {
        _PRECEDENCE: ("然后", "之后", "以后", "后", "后来", "随后", "直到"),
        _SUCCESSION: ("之前", "以前", "此前"),
    },
    "tr": {_PRECEDENCE: ("sonra",), _SUCCESSION: ("öncesinde", "önce")},
    "en": {"Expansion.Level-of-detail.Arg1-as-detail": ("in short",)},
    "de": {_PRECEDENCE: ("danach",), _SUCCESSION: ("zuvor",)},
    "pt": {_SUCCESSION: ("antes",), "Contingency.Condition.Arg2-as-cond": ("se",)},
    "ru": {_SUCCESSION: ("до этого",)},
}


def directed_senses(language: str) -> dict[str, str]:
    """Returns the one sense of each word that fits only one direction when it is inserted."""
    by_sense = _DIRECTED.get(base_language(language), {})
    return {word: sense for sense, words in by_sense.items() for word in words}


class Insertions:
    def __init__(self, senses: Sequence[str], weights: Mapping[tuple[str, str], float]) -> None:
        """`senses` come commonest first. `weights` say how often each word has had each sense."""
        self.senses = senses
        self._by_word: dict[str, dict[str, float]] = defaultdict(dict)
        self._spelling: dict[str, str] = {}
        for (word, sense), weight in sorted(weights.items(), key=lambda entry: -entry[1]):
            by_sense = self._by_word[self._spelling.setdefault(entry_key(word), word)]
            by_sense[sense] = by_sense.get(sense, 0) + weight
        self._fitting: dict[str, list[str]] = {}

    @property
    def words(self) -> list[str]:
        return list(self._by_word)

    def usual_sense(self, word: str) -> str | None:
        return next(iter(self._by_word.get(self._spelling.get(entry_key(word), ""), ())), None)

    def fits(self, word: str, sense: str) -> bool:
        """Whether `word` suits `sense`. An unknown word always does, since the annotator chose it."""
        known = self._spelling.get(entry_key(word))
        return known is None or known in self._words_for(sense)

    def word_for(self, sense: str, likeliest: Sequence[str] = ()) -> str:
        """Picks a word that fits `sense`: the first in the model's `likeliest`, the commonest, or ""."""
        ranks = {entry_key(word): rank for rank, word in enumerate(likeliest)}
        return min(
            self._words_for(sense), key=lambda word: ranks.get(entry_key(word), len(ranks)), default=""
        )

    def fitted(self, relation: Relation, likeliest: Sequence[str] = ()) -> Relation:
        """Replaces the relation's first inserted connective if it does not fit the first sense."""
        if relation.type != IMPLICIT or not relation.senses:
            return relation
        if relation.inserted and self.fits(relation.inserted[0], relation.senses[0]):
            return relation
        word = self.word_for(relation.senses[0], likeliest)
        return replace(relation, inserted=tuple(filter(None, (word, *relation.inserted[1:]))))

    def _words_for(self, sense: str) -> list[str]:
        if sense not in self._fitting:
            uses = {
                word: sum(weight for other, weight in by_sense.items() if _counts_for(other, sense))
                for word, by_sense in self._by_word.items()
            }
            whole = sum(uses.values())
            ordered = sorted(filter(uses.__getitem__, uses), key=lambda word: -uses[word])
            self._fitting[sense] = [word for word in ordered if self._suits(word, sense, uses[word], whole)]
        return self._fitting[sense]

    def _suits(self, word: str, sense: str, uses: float, uses_of_sense: float) -> bool:
        if word == NO_WORD:
            return uses >= uses_of_sense / 2
        usual = plain_sense(self.usual_sense(word) or "")
        # Such as "because" for Result: the same level-2 sense, but in the opposite direction.
        reverse = at_level(usual, 2) == at_level(plain_sense(sense), 2) and not are_alike(usual, sense)
        if uses / sum(self._by_word[word].values()) >= _LEAST_SHARE:
            return True
        return not reverse and uses / uses_of_sense >= _LEAST_SHARE


def _counts_for(counted: str, sense: str) -> bool:
    """A word that was counted without a direction describes Arg2, since that is where it stands."""
    return are_alike(counted, sense) and (".Arg1-as-" in counted or ".Arg1-as-" not in sense)
