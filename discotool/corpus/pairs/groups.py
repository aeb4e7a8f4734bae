"""Suggestions that are alike, and so can be decided together."""

from dataclasses import dataclass
from enum import StrEnum

from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import short_name
from discotool.corpus.text.spelling import lower_case

# The list in the queue that takes the pairs unticked in a group.
SET_ASIDE = "Set aside"


class Verdict(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    # Accepts the connective, and rejects its projection.
    ALONE = "alone"


@dataclass(frozen=True)
class Group:
    """Identifies a group of similar suggestions.

    Each tuple has one entry per side, empty for no connective.
    """

    languages: tuple[str, ...]
    texts: tuple[str, ...]
    senses: tuple[str, ...]
    # True for pairs with no suggestion. `texts` then has their word from the list of connectives, if any.
    negative: bool = False

    @classmethod
    def of(cls, key: str) -> "Group":
        languages, texts, senses = (tuple(part.split("\t")) for part in key.split("\n"))
        return cls(languages, texts, senses)

    @property
    def key(self) -> str:
        return "\n".join(map("\t".join, (self.languages, self.texts, self.senses)))

    @property
    def title(self) -> str:
        # The Unicode isolates stop a right-to-left connective from reversing the arrow.
        names = [f"\u2068{text}\u2069" if text else "∅" for text in self.texts if text or not self.negative]
        return "\u200e" + " → ".join(names) if names else "No candidate word"

    @property
    def label(self) -> str:
        senses = dict.fromkeys(short_name(sense) for sense in self.senses if sense)
        return "not a connective" if self.negative else " ≠ ".join(senses) or "no sense"


def likeness(pair: Pair, match: Match) -> str | None:
    """Returns the key of the match's group, or None if it belongs to no group.

    That is so if the match is decided or tentative, or the pair is weak, unaligned or already reviewed.
    """
    undecided = any(not mark.accepted or (mark.sense and not mark.confirmed) for mark in match.sure)
    unread = len(pair.sides) > 1 and pair.score is None
    if not undecided or unread or pair.weak or pair.status != Status.UNSEEN:
        return None
    texts, senses = [""] * len(pair.sides), [""] * len(pair.sides)
    for mark in match.sure:
        texts[mark.side] = " ".join(lower_case(pair.sides[mark.side].text_of(mark.span)).split())
        senses[mark.side] = " ".join((mark.sense or "").split())
    return Group(tuple(side.language for side in pair.sides), tuple(texts), tuple(senses)).key
