"""Dealing balances the sentences and changes the partners."""

import random
from collections import Counter, defaultdict
from itertools import combinations

import pytest

from discotool.corpus.team.dealing import Lot, Past, deal

NEW = Past(met={}, sentences={})


@pytest.mark.parametrize(("people", "overlap"), [(2, 1), (3, 2), (4, 2), (5, 2), (6, 2), (6, 3), (5, 5)])
def test_each_lot_goes_to_that_many_and_all_get_about_as_much(people, overlap):
    draws = random.Random(people)
    lots = [Lot(sentences=draws.randint(40, 160)) for _ in range(20)]
    loads = Counter()
    for lot, team in zip(lots, deal(lots, "ABCDEF"[:people], overlap, NEW), strict=True):
        assert len(set(team)) == overlap
        loads.update(dict.fromkeys(team, lot.sentences))
    assert len(loads) == people and max(loads.values()) <= 1.05 * min(loads.values())


@pytest.mark.parametrize(("people", "cycles", "lots"), [(4, 3, 4), (5, 2, 10), (6, 3, 10), (3, 3, 1)])
def test_nobody_has_a_partner_twice_while_there_are_others(people, cycles, lots):
    met = defaultdict(set)
    for cycle in range(1, cycles + 1):
        teams = deal([Lot(sentences=100)] * lots, "ABCDEF"[:people], 2, Past(met=met, sentences={}))
        partners = {frozenset(two) for team in teams for two in combinations(team, 2)}
        assert partners.isdisjoint(met)
        for two in partners:
            met[two].add(cycle)


def test_those_who_had_a_lot_come_last_and_those_who_are_barred_never():
    lot = Lot(sentences=5, had=frozenset("ABC"), barred=frozenset("A"))
    assert set(deal([lot], "ABCD", 2, NEW)[0]) == {"D", "B"}
