"""Suggestions that are alike, and so can be decided together."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import short_name
from discotool.corpus.text.spelling import entry_key

# The list in the queue that takes the pairs unticked in a group.
SET_ASIDE = "Set aside"
# Fewer cases than this do not get a group of their own.
SMALLEST_GROUP = 5
# A likeness begins with one of these for each side.
UNDECIDED, _NOTHING_TO_DECIDE = "1", "0"


class Verdict(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    # Accepts the connective, and rejects its projection.
    ALONE = "alone"


class _Labels(NamedTuple):
    """Each field has one entry per side, empty for no connective."""

    languages: tuple[str, ...]
    # The keys of the connectives' names.
    words: tuple[str, ...]
    senses: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Group:
    """Similar suggestions. It stays the same group while its cases come and go."""

    # Each tuple has one entry per side.
    languages: tuple[str, ...]
    # Whether a verdict decides that side. If not, the side is only evidence.
    decided: tuple[bool, ...]
    # What its cases must have in common.
    identity: tuple[object, ...]
    # Empty for no connective, and None where its cases differ.
    texts: tuple[str | None, ...] = field(compare=False)
    senses: tuple[str | None, ...] = field(default=(), compare=False)
    # The `likeness` of its cases.
    keys: frozenset[str] = field(default=frozenset(), compare=False)
    # True for pairs with no suggestion. `texts` then has their word from the list of connectives, if any.
    negative: bool = False

    @property
    def is_mixed(self) -> bool:
        """Whether a verdict stores different things for different cases, so that each must be seen."""
        stored = (text for text, is_decided in zip(self.texts, self.decided, strict=True) if is_decided)
        return None in (*stored, *self.senses)

    @property
    def only_language(self) -> str | None:
        """The language that a verdict decides, if another side is only evidence."""
        return None if all(self.decided) else self.languages[self.decided.index(True)]

    def would_decide(self, key: str) -> bool:
        """Whether a case with that `likeness` has something undecided on a side that the group decides."""
        return _is_undecided(key, self.decided)

    @property
    def title(self) -> str:
        names = []
        for text in self.texts:
            if text is None:
                names.append("…")
            elif text:
                # The Unicode isolates stop a right-to-left connective from reversing the arrow.
                names.append(f"\u2068{text}\u2069")
            elif not self.negative:
                names.append("∅")
        return "\u200e" + " → ".join(names) if names else "No candidate word"

    @property
    def label(self) -> str:
        if self.negative:
            return "not a connective"
        if None in self.senses:
            return "several senses"
        return " ≠ ".join(dict.fromkeys(short_name(sense) for sense in self.senses if sense)) or "no sense"


def likeness(pair: Pair, match: Match) -> str | None:
    """Returns the key that the match is grouped by, whichever language is curated.

    None if the match is decided or tentative, or the pair is weak, unaligned or already reviewed.
    """
    sure = match.sure
    unread = len(pair.sides) > 1 and pair.score is None
    if not sure or unread or pair.weak or pair.status != Status.UNSEEN:
        return None
    states = [_NOTHING_TO_DECIDE] * len(pair.sides)
    texts = [""] * len(pair.sides)
    senses = [""] * len(pair.sides)
    for mark in sure:
        side = pair.sides[mark.side]
        if side.status == Status.UNSEEN and (not mark.accepted or (mark.sense and not mark.confirmed)):
            states[mark.side] = UNDECIDED
        # The lexicon has no name for a connective that is only an ellipsis.
        texts[mark.side] = side.lexicon.name(side.text_of(mark.span)) or "..."
        senses[mark.side] = " ".join((mark.sense or "").split())
    if UNDECIDED not in states:
        return None
    languages = [side.language for side in pair.sides]
    return "\n".join(["".join(states), *map("\t".join, (languages, texts, senses))])


def decided_sides(languages: Sequence[str], curated: str | None) -> tuple[bool, ...]:
    return tuple(curated in (None, language) for language in languages)


def gathered(
    sizes: Mapping[str, int], curated: str | None, under_review: Group | None = None
) -> list[tuple[Group, int]]:
    """Returns the groups with their sizes, largest first, given the number of cases of each `likeness`.

    Cases with the same words and senses form a group. If they are few, they join the others with the same
    connective in the `curated` language, or without one in the translation. The group `under_review` stays
    apart, however far it has shrunk.
    """
    by_labels: dict[_Labels, list[str]] = defaultdict(list)
    for key in sizes:
        if labels := _labels_to_decide(key, curated):
            by_labels[labels].append(key)
    members: dict[tuple[object, ...], list[_Labels]] = defaultdict(list)
    totals = Counter[tuple[object, ...]]()
    for labels, keys in by_labels.items():
        size = sum(sizes[key] for key in keys)
        is_own_group = size >= SMALLEST_GROUP or (under_review and under_review.identity == labels)
        identity = labels if is_own_group else _connective(labels, curated)
        members[identity].append(labels)
        totals[identity] += size
    groups = []
    for identity, size in totals.most_common():
        alike = members[identity]
        keys = [key for labels in alike for key in by_labels[labels]]
        # The connectives are shown as the commonest cases spell them.
        names = _names(max(keys, key=sizes.__getitem__))
        words = _in_common([labels.words for labels in alike])
        group = Group(
            languages=alike[0].languages,
            decided=decided_sides(alike[0].languages, curated),
            identity=identity,
            texts=tuple(word and name for word, name in zip(words, names, strict=True)),
            senses=_in_common([labels.senses for labels in alike]),
            keys=frozenset(keys),
        )
        groups.append((group, size))
    return groups


@lru_cache(maxsize=2**16)
def _labels_to_decide(key: str, curated: str | None) -> _Labels | None:
    """Reads a `likeness`, without the sense of a side that is only evidence. None if nothing is to decide."""
    languages, texts, senses = (tuple(line.split("\t")) for line in key.split("\n")[1:])
    decided = decided_sides(languages, curated)
    if not _is_undecided(key, decided):
        return None
    stored = (sense if is_decided else "" for is_decided, sense in zip(decided, senses, strict=True))
    words = (entry_key(text, language) or text for text, language in zip(texts, languages, strict=True))
    return _Labels(languages, tuple(words), tuple(stored))


def _names(key: str) -> list[str]:
    """Returns the name of each side's connective in a `likeness`."""
    _, _, texts, _ = key.split("\n")
    return texts.split("\t")


def _is_undecided(key: str, decided: Sequence[bool]) -> bool:
    return any(is_decided and key[side] == UNDECIDED for side, is_decided in enumerate(decided))


def _connective(labels: _Labels, curated: str | None) -> tuple[object, ...]:
    """Returns the languages, and the last decided side that has a connective, with that connective."""
    decided = decided_sides(labels.languages, curated)
    side = max(side for side, word in enumerate(labels.words) if word and decided[side])
    return labels.languages, side, labels.words[side]


def _in_common(rows: Sequence[tuple[str, ...]]) -> tuple[str | None, ...]:
    if len(rows) == 1:
        return rows[0]
    return tuple(values[0] if len(set(values)) == 1 else None for values in zip(*rows, strict=True))
