"""How a connective has been used in a project."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from discotool.corpus.lexicon.entries import Entry, Finder
from discotool.corpus.relations.concordance import Line
from discotool.corpus.text.affixes import Affixes, word_cut_at
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Span, char_span, overlaps, span_text, token_indices
from discotool.corpus.text.spelling import entry_key


@dataclass
class Usage:
    """A connective in all its spellings."""

    # Its head.
    entry: Entry
    # Its spellings that came from lexicon files.
    from_files: list[Entry] = field(default_factory=list)
    # Its other spellings, with how often each is labelled or suggested.
    variants: Counter[str] = field(default_factory=Counter)
    labelled: int = 0
    # Suggestions that are undecided and not tentative.
    suggested: int = 0
    # In curated sentences: how often the words occur, and how often they are labelled as a connective.
    occurrences: int = 0
    reviewed: int = 0
    senses: Counter[str] = field(default_factory=Counter)
    # By language and words.
    translations: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def share(self) -> float | None:
        """The share of the words' occurrences in curated sentences that are labelled as a connective."""
        return self.reviewed / self.occurrences if self.occurrences else None

    @property
    def all_senses(self) -> list[str]:
        """The default sense, then the senses that annotators gave, then those from a lexicon file."""
        given = (sense for sense, _ in self.senses.most_common())
        read = (sense for entry in self.from_files for sense in entry.senses)
        return list(dict.fromkeys(filter(None, (self.entry.default_sense, *given, *read))))

    @property
    def keys(self) -> list[str]:
        """The keys of all its spellings."""
        return [self.entry.key, *(entry_key(text, self.entry.language) for text in self.variants)]


@dataclass(frozen=True)
class LabelledCase:
    pair_id: int
    document_id: int
    relation_id: int
    sense: str | None
    line: Line


@dataclass(frozen=True)
class Precedents:
    """How a connective was labelled before."""

    # None stands for no sense.
    senses: Counter[str | None]
    cases: list[LabelledCase]


def labelled_affixes(
    documents: Iterable[tuple[str, Sequence[Sentence], Iterable[Span]]], language: str
) -> Affixes:
    """Returns the connectives that are labelled as a part of a word in these sentences.

    Each document is its text, the sentences, and its signals.
    """
    prefixes, suffixes = set(), set()
    for text, sentences, signals in documents:
        words = tuple(word for sentence in sentences for word in sentence.tokens)
        for start, end in (signal[0] for signal in signals if len(signal) == 1):
            if word_cut_at(end, words, language):
                prefixes.add(text[start:end])
            elif word_cut_at(start, words, language):
                suffixes.add(text[start:end])
    return Affixes(prefixes=tuple(prefixes), suffixes=tuple(suffixes))


def other_uses(
    text: str, sentences: Sequence[Sentence], signals: Iterable[Span], finder: Finder, affixes: Affixes
) -> Iterable[str]:
    """Yields the words of each connective that occurs in the sentences outside all the `signals`."""
    extents = [sentence.extent for sentence in sentences]
    labelled: list[list[Span]] = [[] for _ in sentences]
    for signal in signals:
        for index in token_indices(signal, extents):
            labelled[index].append(signal)
    for sentence, in_sentence in zip(sentences, labelled, strict=True):
        spans = {char_span(ranges, sentence.tokens) for _, ranges in finder.find(sentence.words(text))}
        if affixes:
            words = ((word,) for word in sentence.tokens)
            spans |= {part for word in words if (part := affixes.narrowed(word, text)) != word}
        for span in spans:
            if not any(overlaps(span, signal) for signal in in_sentence):
                yield span_text(span, text)
