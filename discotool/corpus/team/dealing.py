"""Deals work to annotators, so that they get about as much, and other partners than before."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import gcd

Team = tuple[str, ...]

_SEATINGS = 300
# With more lots than this, dealing the largest first is even enough.
_MOST_TO_TRADE = 100


@dataclass(frozen=True, kw_only=True)
class Lot:
    """Work that stays together, such as a talk and its translations."""

    sentences: int
    # Those who must not get it, and those who get it only if there are too few others.
    barred: frozenset[str] = frozenset()
    had: frozenset[str] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Past:
    # By two annotators, the cycles in which they shared a document.
    met: Mapping[frozenset[str], set[int]]
    # By annotator, how many sentences they were handed.
    sentences: Mapping[str, int]

    def familiarity(self, teams: Iterable[Team]) -> tuple[int, int]:
        """Returns how often the partners have met, and then how lately."""
        partners = (frozenset(two) for team in teams for two in combinations(team, 2))
        cycles = [cycle for two in partners for cycle in self.met.get(two, ())]
        return len(cycles), sum(cycles)


def deal(lots: Sequence[Lot], people: Sequence[str], overlap: int, past: Past) -> list[Team]:
    """Returns the `overlap` people who get each lot. Each lot must leave that many who are not barred."""
    teams = _teams(people, overlap, past)
    loads: Counter[str] = Counter()
    choices: dict[int, list[Team]] = {}
    dealt: dict[int, Team] = {}

    def burden(team: Team) -> tuple[object, ...]:
        earlier = sum(past.sentences.get(name, 0) for name in team)
        return sum(loads[name] for name in team), past.familiarity([team]), earlier

    for index in sorted(range(len(lots)), key=lambda index: -lots[index].sentences):
        lot = lots[index]
        choices[index] = [team for team in teams if (lot.barred | lot.had).isdisjoint(team)]
        if not choices[index]:
            allowed = [name for name in people if name not in lot.barred]
            allowed.sort(key=lambda name: (name in lot.had, loads[name]))
            choices[index] = [tuple(allowed[:overlap])]
        dealt[index] = min(choices[index], key=burden)
        loads.update(dict.fromkeys(dealt[index], lot.sentences))
    if len(lots) <= _MOST_TO_TRADE:
        _trade(lots, choices, dealt, loads)
    return [dealt[index] for index in range(len(lots))]


def _teams(people: Sequence[str], overlap: int, past: Past) -> list[Team]:
    """Returns the teams of one cycle. They are neighbours in a ring, so everybody is in equally many."""
    count = len(people)

    def neighbours(ring: Sequence[str]) -> list[Team]:
        firsts = range(0, overlap * (count // gcd(count, overlap)), overlap)
        return [tuple(ring[(first + seat) % count] for seat in range(overlap)) for first in firsts]

    draws = random.Random(0)
    rings = [list(people), *(draws.sample(people, count) for _ in range(_SEATINGS))]
    return min(map(neighbours, rings), key=past.familiarity)


def _trade(
    lots: Sequence[Lot], choices: Mapping[int, list[Team]], dealt: dict[int, Team], loads: Counter[str]
) -> None:
    """Moves and swaps lots between teams for as long as that makes the loads more even."""

    def take_if_evener(moves: Mapping[int, Team]) -> bool:
        after = loads.copy()
        for index, team in moves.items():
            after.subtract(dict.fromkeys(dealt[index], lots[index].sentences))
            after.update(dict.fromkeys(team, lots[index].sentences))
        if sum(load**2 for load in after.values()) >= sum(load**2 for load in loads.values()):
            return False
        loads.clear()
        loads.update(after)
        dealt.update(moves)
        return True

    has_improved = True
    while has_improved:
        has_improved = False
        for index, teams in choices.items():
            for team in teams:
                has_improved |= take_if_evener({index: team})
        for first, second in combinations(choices, 2):
            can_swap = dealt[first] in choices[second] and dealt[second] in choices[first]
            if can_swap and dealt[first] != dealt[second]:
                has_improved |= take_if_evener({first: dealt[second], second: dealt[first]})
