"""The rule on words that are labelled differently between the same word before and the same word after."""

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.senses import at_level, plain_sense, short_name
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.spans import Piece, token_range
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.validation.problems import Problem
from discotool.corpus.validation.rules import Rule

# The shares of the uses that must have the usual label. Connectives are overlooked more often than marked in
# error. One word on each side says little about senses of one class, such as Contrast and Concession.
_MOSTLY_MARKED, _MOSTLY_UNMARKED = 0.66, 0.85
_SHARE_IF_CLASS, _SHARE_IF_SENSE = 0.85, 0.95
_UNMARKED, _NO_SENSE = "unmarked", "marked"
# Stands for the word before a sentence's first, and after its last.
_EDGE = ""

Words = tuple[str, ...]
# The word before, the connective's words, and the word after.
Context = tuple[str, Words, str]


class Occurrence(NamedTuple):
    context: Context
    label: str
    piece: Piece
    # None for words that are not marked.
    item: Item | None


class CuratedWords:
    """The words of a document's curated sentences, with the explicit connectives among them."""

    def __init__(self, talk: Talk) -> None:
        self._document_id = talk.id
        tokens: list[Piece] = [(0, 0)]
        for sentence, review in zip(talk.outline.sentences, talk.sentence_reviews, strict=True):
            if review.status.curated:
                tokens += [*sentence.tokens, (sentence.end, sentence.end)]
        text = talk.text
        words = [text[start:end] for start, end in tokens]
        keys = {word: _key(word, talk.language) for word in set(words)}
        self._keys = list(map(keys.__getitem__, words))
        # A whole corpus is kept, and these take a tenth of the room of pairs.
        self._starts = array("l", [start for start, _ in tokens])
        self._ends = array("l", [end for _, end in tokens])
        # The indices of the words in any signal, open disputes included.
        self._in_signals = {
            index
            for item in (*talk.relations, *talk.disputes)
            for piece in item.relation.signal
            for index in range(*token_range(piece, tokens))
        }
        self.marked = list(self._connectives(talk, tokens))
        self._found: tuple[object, list[Occurrence]] = None, []

    def unmarked(self, connectives: Mapping[str, frozenset[Words]]) -> list[Occurrence]:
        """Returns the unmarked uses of `connectives`, which go by their first word."""
        asked, found = self._found
        if asked != connectives:
            found = list(self._unmarked(connectives))
            self._found = dict(connectives), found
        return found

    def problem(self, occurrence: Occurrence, message: str, certainty: float) -> Problem:
        return Problem(
            rule=Rule.INCONSISTENT,
            document_id=self._document_id,
            span=(occurrence.piece,),
            message=message,
            facts="|".join([" ".join(occurrence.context[1]), occurrence.label]),
            item=occurrence.item,
            certainty=certainty,
        )

    def _connectives(self, talk: Talk, tokens: list[Piece]) -> Iterator[Occurrence]:
        by_range: dict[Piece, list[Item]] = defaultdict(list)
        for item in talk.relations:
            if item.relation.type in (None, EXPLICIT) and len(item.relation.signal) == 1:
                by_range[token_range(item.relation.signal[0], tokens)].append(item)
        for (first, end), items in by_range.items():
            if first < end and _EDGE not in self._keys[first:end]:
                senses = {at_level(plain_sense(sense), 2) for item in items for sense in item.relation.senses}
                # Of several senses, any may be the usual one.
                label = senses.pop() if len(senses) == 1 else _NO_SENSE
                yield self._occurrence(first, end, label, items[0])

    def _unmarked(self, connectives: Mapping[str, frozenset[Words]]) -> Iterator[Occurrence]:
        keys = self._keys
        for first, key in enumerate(keys):
            for words in connectives.get(key, ()):
                end = first + len(words)
                if tuple(keys[first:end]) == words and self._in_signals.isdisjoint(range(first, end)):
                    yield self._occurrence(first, end, _UNMARKED, None)

    def _occurrence(self, first: int, end: int, label: str, item: Item | None) -> Occurrence:
        keys = self._keys
        context = keys[first - 1], tuple(keys[first:end]), keys[end]
        return Occurrence(context, label, (self._starts[first], self._ends[end - 1]), item)


class Contexts:
    """How the connectives of one language are labelled in each context in which any is marked.

    A caller that cannot hold all the documents gives each to `count_marked`, then each to `count_unmarked`.
    """

    def __init__(self, documents: Iterable[CuratedWords] = ()) -> None:
        self._connectives: dict[str, frozenset[Words]] = {}
        self._labels: dict[Context, dict[str, int]] = {}
        documents = list(documents)
        for document in documents:
            self.count_marked(document)
        for document in documents:
            self.count_unmarked(document)

    def count_marked(self, document: CuratedWords) -> None:
        for context, label, _, _ in document.marked:
            words = context[1]
            alike = self._connectives.get(words[0], frozenset())
            if words not in alike:
                self._connectives[words[0]] = alike | {words}
            labels = self._labels.setdefault(context, {})
            labels[label] = labels.get(label, 0) + 1

    def count_unmarked(self, document: CuratedWords) -> None:
        for occurrence in document.unmarked(self._connectives):
            if labels := self._labels.get(occurrence.context):
                labels[_UNMARKED] = labels.get(_UNMARKED, 0) + 1

    def problems(self, document: CuratedWords) -> Iterator[Problem]:
        for occurrence in (*document.marked, *document.unmarked(self._connectives)):
            labels = self._labels.get(occurrence.context, {})
            if len(labels) < 2 or not (odds := _usual_label(occurrence.label, labels)):
                continue
            before, words, after = occurrence.context
            context = " ".join([before, *words, after]).strip()
            message = (
                f"“{context}” is {short_name(occurrence.label)} here, and {short_name(odds.label)} in "
                f"{odds.uses:,} of {odds.of:,} uses"
            )
            # Smoothed, so that more uses count for more.
            yield document.problem(occurrence, message, (odds.uses + 1) / (odds.of + 2))


class _Usual(NamedTuple):
    label: str
    uses: int
    of: int


def _usual_label(label: str, labels: Mapping[str, int]) -> _Usual | None:
    """Returns the label that the context mostly has, if `label` stands out against it."""
    total = sum(labels.values())
    unmarked = labels.get(_UNMARKED, 0)
    if label == _UNMARKED:
        marked = total - unmarked
        return _Usual(_NO_SENSE, marked, total) if marked >= _MOSTLY_MARKED * total else None
    if unmarked >= _MOSTLY_UNMARKED * total:
        return _Usual(_UNMARKED, unmarked, total)
    senses = Counter({sense: count for sense, count in labels.items() if sense not in (_UNMARKED, _NO_SENSE)})
    if label not in senses:
        return None
    sense, count = senses.most_common(1)[0]
    least = _SHARE_IF_SENSE if at_level(sense, 1) == at_level(label, 1) else _SHARE_IF_CLASS
    if sense != label and count >= least * senses.total():
        return _Usual(sense, count, senses.total())
    return None


@lru_cache(maxsize=50_000)
def _key(word: str, language: str) -> str:
    return sys.intern(entry_key(word, language))
