"""Relations as the models see them: ranges of words in a few sentences that follow each other."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from discotool.corpus.relations.arguments import Candidates
from discotool.corpus.relations.extents import guessed_extents
from discotool.corpus.relations.relation import IMPLICIT, Relation
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Piece, Span, is_punctuation, token_range

# The type of a gap that needs no relation, as most Chinese commas.
NOTHING = "nothing"

# In sentences. Nineteen arguments in twenty lie within this reach of their signal.
_BEFORE, _AFTER = 2, 1
_LONGEST_ARGUMENT = 3
# How many candidates are kept for a `Reranker` to choose from, and how many of them are offered.
_KEPT = 16
OFFERED = 6
_SURELY = 0.9
# Weights for: adjacent arguments, each edge at a break, an interrupted Arg1, and the log of the lengths.
# Fitted on dev data, where they help every language but Chinese.
_PLAUSIBILITY = 1.7, 1.0, -1.7, -0.9


@dataclass(frozen=True)
class ArgumentGuess:
    candidates: Candidates
    # The model's score for each candidate, in log odds.
    scores: tuple[float, ...] = ()


@dataclass(frozen=True)
class Passage:
    sentences: tuple[Words, ...]
    language: str
    signal: Span
    # With a signal, the rules' guess at Arg1 and Arg2. Without, the earlier and the later argument.
    extents: tuple[Piece, Piece]

    @cached_property
    def words(self) -> Words:
        return sum(self.sentences, ())

    @cached_property
    def own_sentence(self) -> Words:
        """The sentence in which the signal starts, or without a signal, the later argument."""
        left = (self.signal or self.extents[1:])[0][0]
        for words in self.sentences:
            left -= len(words)
            if left < 0:
                break
        return words

    def content(self, arguments: tuple[Piece, Piece]) -> tuple[frozenset[int], frozenset[int]]:
        """Returns the words of Arg1 and Arg2 without signal and punctuation, on which conventions differ."""
        first, second = (frozenset(range(*piece)) - self._marks_and_signal for piece in arguments)
        return first, second

    def plausibility(self, arguments: tuple[Piece, Piece]) -> float:
        """Scores two arguments as a pair, in log odds. The model itself scores each edge separately."""
        if base_language(self.language) == "zh":
            return 0
        (a, b), (c, d) = sorted(arguments)
        at_breaks = sum(at in self._breaks for at in (a, b, c, d))
        clues = self._marks_and_signal.issuperset(range(b, c)), at_breaks, c < b, math.log((b - a) * (d - c))
        return sum(weight * clue for weight, clue in zip(_PLAUSIBILITY, clues, strict=True))

    def distinct(self, scores: Mapping[tuple[Piece, Piece], float]) -> ArgumentGuess:
        """Keeps the best candidates that differ in content, skipping those with only a connective."""
        kept: dict[object, tuple[Piece, Piece]] = {}
        for candidate in sorted(scores, key=lambda candidate: -scores[candidate]):
            first, second = self.content(candidate)
            if second and first - second:
                kept.setdefault((first - second, second), candidate)
            if len(kept) == _KEPT:
                break
        return ArgumentGuess(tuple(kept.values()), tuple(scores[candidate] for candidate in kept.values()))

    @cached_property
    def _breaks(self) -> set[int]:
        """The places between words at which a sentence ends, or a mark or the signal begins or ends."""
        return {
            0,
            *accumulate(map(len, self.sentences)),
            *(n + side for n in self._marks_and_signal for side in (0, 1)),
        }

    @cached_property
    def _marks_and_signal(self) -> set[int]:
        marks = {n for n, word in enumerate(self.words) if is_punctuation(word)}
        return marks.union(*(range(*piece) for piece in self.signal))


@dataclass(frozen=True)
class RelationExample:
    """A passage with its annotation, to train on."""

    passage: Passage
    type: str | None
    senses: tuple[str, ...] = ()
    inserted: str = ""
    # Arg1 and Arg2, whose edges may lie outside the passage.
    extents: tuple[Piece, Piece] = ((0, 0), (0, 0))
    # False if the passage has the two sides of a gap as its extents, but the annotated arguments differ.
    as_annotated: bool = True

    def without_signal(self) -> "RelationExample | None":
        """Returns the example as a gap to train senses on, if its signal lies between the arguments."""
        (a, b), (c, d) = self.extents
        first, end = self.passage.signal[0]
        if (
            len(self.passage.signal) > 1
            or not 0 <= a < b <= first <= c
            or not max(c, end) < d <= len(self.passage.words)
        ):
            return None
        return replace(self, passage=replace(self.passage, signal=(), extents=((a, b), (max(c, end), d))))

    def has_arguments(self, found: ArgumentGuess) -> bool:
        """Whether the likeliest candidate is right."""
        content = self.passage.content
        return any(content(best) == content(self.extents) for best in found.candidates[:1])


@dataclass(frozen=True)
class GapGuess:
    types: Ranking
    senses: Ranking
    # Connectives to insert, the likeliest first.
    inserted: tuple[str, ...]

    @property
    def is_surely_empty(self) -> bool:
        return dict(self.types).get(NOTHING, 0) >= _SURELY


# A model's Arg1 and Arg2 for a signal, or its guess at a relation without one.
Learned = ArgumentGuess | GapGuess


def candidates_of(learned: Learned | None) -> Candidates:
    """Returns the candidates to offer in the model's own order, which a `Reranker` improves on."""
    return learned.candidates[:OFFERED] if isinstance(learned, ArgumentGuess) else ()


class Excerpt:
    """The sentences around a relation. It turns offsets into words for the models, and back."""

    def __init__(self, relation: Relation, outline: Outline) -> None:
        self._relation = relation
        self._outline = outline
        anchored = outline.sentence_index(relation.anchor[0])
        first = anchored - _BEFORE
        last = anchored + _AFTER
        if not relation.signal and relation.arg1 and relation.arg2:
            earlier, later = relation.arguments
            first = max(outline.sentence_index(earlier[0][0]), outline.sentence_index(earlier[-1][1] - 1) - 2)
            last = min(outline.sentence_index(later[-1][1] - 1), anchored + _LONGEST_ARGUMENT - 1)
        self._sentences = outline.sentences[max(0, min(first, anchored)) : max(last, anchored) + 1]
        self._tokens = tuple(token for sentence in self._sentences for token in sentence.tokens)

    @cached_property
    def passage(self) -> Passage | None:
        """The relation as the models read it, or None if it holds no words."""
        relation = self._relation
        outline = self._outline
        if not self._tokens or not outline.statements:
            return None
        signal = tuple(r for r in (token_range(p, self._tokens) for p in relation.signal) if r[0] < r[1])
        spans = ((piece,) for piece in guessed_extents(relation, outline)) if signal else relation.arguments
        first, second = map(self._range, spans)
        if not signal and (relation.signal or first[0] == first[1] or second[0] == second[1]):
            return None
        sentences = tuple(sentence.words(outline.text) for sentence in self._sentences)
        return Passage(sentences, outline.language, signal, (first, second))

    def relation_example(self, relation: Relation) -> RelationExample | None:
        if self.passage is None:
            return None
        arg1, arg2 = (self._range(span, beyond=True) for span in (relation.arg1, relation.arg2))
        inserted = relation.inserted[0] if relation.inserted and relation.type == IMPLICIT else ""
        return RelationExample(self.passage, relation.type, relation.senses, inserted, (arg1, arg2))

    def in_offsets(self, guess: ArgumentGuess) -> ArgumentGuess:
        candidates = tuple((self._offsets(a), self._offsets(b)) for a, b in guess.candidates)
        return replace(guess, candidates=candidates)

    def _offsets(self, words: Piece) -> Piece:
        return self._tokens[words[0]][0], self._tokens[words[1] - 1][1]

    def _range(self, span: Span, *, beyond: bool = False) -> Piece:
        """Returns the range of words in `span`. With `beyond`, an edge outside gets an index of no word."""
        start, end = self._outline.content(hull(span) or (0, 0)) or (0, 0)
        first, last = token_range((start, end), self._tokens)
        if beyond:
            return -1 if start < self._tokens[0][0] else first, last + (end > self._tokens[-1][1])
        return first, last


def relation_examples(
    outline: Outline, relations: Iterable[Relation], is_complete: Callable[[int], bool]
) -> Iterator[RelationExample]:
    """Yields examples from the finished relations, and from gaps at offsets where `is_complete` is true."""
    finished = [relation for relation in relations if not relation.lacks and not relation.unsure]
    found = (Excerpt(relation, outline).relation_example(relation) for relation in finished)
    examples = [example for example in found if example]
    yield from examples
    known = {example.passage for example in examples}
    joints = [(relation.arguments[1][0][0], relation) for relation in finished]
    for gap in (gap for gap in outline.gaps if is_complete(gap.after[0])):
        start = gap.before[1]
        end = gap.after[1]
        there = [r for at, r in joints if start <= at < end and r.arguments[0][0][0] < start]
        # Adjacent sentences always have a relation, so a missing one is an oversight, not a negative example.
        if any(relation.signal for relation in there) or (gap.between_sentences and not there):
            continue
        excerpt = Excerpt(Relation(None, arg1=(gap.before,), arg2=(gap.after,)), outline)
        relation_example = excerpt.relation_example(there[0] if there else Relation(NOTHING))
        if relation_example and relation_example.passage not in known:
            yield replace(relation_example, as_annotated=False)
