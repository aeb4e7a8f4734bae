"""Finds the same words in similar contexts with different labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from discotool.corpus.relations.connective_lists import ConnectiveList
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT
from discotool.corpus.relations.senses import at_level, short_name
from discotool.corpus.text.spans import Span, overlaps
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.training.examples import Example, Label

# An example's index, word ranges in it, and why it is listed.
Finding = tuple[int, Span, str]

_UNMARKED = "unmarked"


def variations(examples: Sequence[Example]) -> list[Finding]:
    """Returns the uses that are labelled differently between the same word before and word after.

    The most lopsided contexts come first, and in each the rarest label, which is the likeliest slip.
    """
    by_language: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        marked = (label for label in example.labels if len(label.ranges) == 1 and label.type != ALTLEX)
        by_language[example.language].update(" ".join(example.words[slice(*x.ranges[0])]) for x in marked)
    lists = {language: ConnectiveList(entries) for language, entries in by_language.items()}
    contexts = defaultdict(list)
    for index, example in enumerate(examples):
        for ranges, name in _uses(example, lists[example.language]):
            words, (first, end) = ("", *example.words, ""), ranges[0]
            signal = "…".join("".join(example.words[slice(*piece)]) for piece in ranges)
            contexts[example.language, *map(entry_key, (words[first], signal, words[end + 1]))].append(
                (name, index, ranges)
            )
    counted = ((Counter(name for name, _, _ in uses), uses) for uses in contexts.values())
    mixed = [(names, uses) for names, uses in counted if len(names) > 1]
    mixed.sort(key=lambda context: -_lopsidedness(context[0]))
    return [finding for names, uses in mixed for finding in _findings(names, uses)]


def _lopsidedness(names: Counter[str]) -> float:
    """Returns the share of the commonest label, smoothed so that more uses count for more."""
    return (max(names.values()) + 1) / (names.total() + 2)


def _uses(example: Example, entries: ConnectiveList) -> Iterator[tuple[Span, str]]:
    yield from ((label.ranges, _name(label)) for label in example.labels)
    for piece in entries.candidates(example.words):
        if not any(overlaps((piece,), label.ranges) for label in example.labels):
            yield (piece,), _UNMARKED


def _name(label: Label) -> str:
    senses = " + ".join(sorted({short_name(at_level(sense, 2)) for sense in label.senses}))
    return " ".join(filter(None, (label.type if label.type != EXPLICIT else "", senses))) or "without a sense"


def _findings(names: Counter[str], uses: Iterable[tuple[str, int, Span]]) -> Iterator[Finding]:
    """Yields every use with a minority label, then three with the usual label for comparison."""
    usual, count = names.most_common(1)[0]
    ordered = sorted(uses, key=lambda use: (use[0] == usual, names[use[0]]))
    for name, index, ranges in ordered[: len(ordered) - count + 3]:
        yield index, ranges, f"{count} of {len(ordered)} are {usual}" if name != usual else "  like those"
