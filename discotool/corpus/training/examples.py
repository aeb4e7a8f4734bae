"""Sentences as the models see them: words, and connectives as ranges of words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.relation import ALTLEX, Relation
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.sentences import Sentence, Words
from discotool.corpus.text.spans import Piece, Span, clipped, overlaps, tidy, token_range

# An example's index, word ranges in it, and why it is listed.
Finding = tuple[int, Span, str]


@dataclass(frozen=True)
class Label:
    ranges: Span
    type: str | None
    senses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Example:
    words: Words
    language: str
    labels: tuple[Label, ...]
    covers: Covers = Covers.ALTLEX
    # If nobody has read the sentence, the words that were accepted or rejected. The others may be anything.
    known: Span | None = None

    def looks_for(self, kind: str | None) -> bool:
        return kind != ALTLEX or self.covers != Covers.EXPLICIT


@dataclass(frozen=True)
class Prediction:
    ranges: Span
    type: str
    confidence: float
    senses: Ranking


def counted_pieces(example: Example, found: Sequence[Label] | Sequence[Prediction]) -> list[Piece]:
    """Returns the pieces that count in the example's score."""
    pieces = (
        piece for connective in found if example.looks_for(connective.type) for piece in connective.ranges
    )
    return [piece for piece in pieces if example.known is None or overlaps((piece,), example.known)]


def sentence_labels(text: str, sentence: Sentence, relations: Iterable[Relation]) -> tuple[Label, ...]:
    """Returns a label per connective. BIO tags cannot overlap, so explicit and then longer ones win."""
    found: dict[Span, Label] = {}
    for relation in sorted(relations, key=lambda relation: relation.is_altlex):
        pieces = tidy(clipped(relation.signal, sentence.extent), text) if relation.is_connective else ()
        ranges = _disjoint(token_range(piece, sentence.tokens) for piece in pieces)
        if ranges:
            kind = ALTLEX if relation.is_altlex else relation.type
            earlier = found.get(ranges, Label(ranges, kind))
            found[ranges] = Label(ranges, earlier.type or kind, (*earlier.senses, *relation.senses))
    if len(found) < 2:
        return tuple(found.values())
    kept: list[Label] = []
    for label in sorted(found.values(), key=lambda x: (x.type == ALTLEX, sum(a - b for a, b in x.ranges))):
        free = tuple(r for r in label.ranges if not any(overlaps((r,), other.ranges) for other in kept))
        if free:
            kept.append(Label(free, label.type, label.senses))
    return tuple(sorted(kept, key=lambda label: label.ranges))


def _disjoint(ranges: Iterable[tuple[int, int]]) -> Span:
    kept: list[tuple[int, int]] = []
    for first, end in ranges:
        first = max(first, kept[-1][1]) if kept else first
        if first < end:
            kept.append((first, end))
    return tuple(kept)


def by_sentence(sentences: Sequence[Sentence], relations: Iterable[Relation]) -> list[list[Relation]]:
    """Returns, for each sentence, the relations whose signal reaches into it."""
    groups: list[list[Relation]] = [[] for _ in sentences]
    extents = [sentence.extent for sentence in sentences]
    for relation in relations:
        for index in {i for piece in relation.signal for i in range(*token_range(piece, extents))}:
            groups[index].append(relation)
    return groups


def by_anchor(sentences: Sequence[Sentence], relations: Iterable[Relation]) -> list[list[Relation]]:
    """Groups the relations by the sentence that holds their anchor."""
    groups: list[list[Relation]] = [[] for _ in sentences]
    if not sentences:
        return groups
    extents = [sentence.extent for sentence in sentences]
    for relation in relations:
        groups[min(token_range(relation.anchor, extents)[0], len(extents) - 1)].append(relation)
    return groups


def document_examples(document: Document) -> Iterator[Example]:
    groups = by_sentence(document.sentences, document.relations)
    for sentence, relations in zip(document.sentences, groups, strict=True):
        labels = sentence_labels(document.text, sentence, relations)
        yield Example(sentence.words(document.text), document.language, labels, document.covers or Covers.ALL)


def sentence_hashes(words: Words) -> tuple[int, ...]:
    """Returns hashes of a sentence's first and last 40 letters and digits.

    Either one recognises it in a corpus that cuts words or sentences in another way.
    """
    letters = "".join(filter(str.isalnum, "".join(words).casefold()))
    return tuple(
        int.from_bytes(blake2b(part.encode(), digest_size=8).digest(), signed=True)
        for part in (letters[:40], letters[-40:])
    )
