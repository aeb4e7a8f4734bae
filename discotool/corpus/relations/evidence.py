"""A person's decision in one language, as evidence for the same place in the other."""

from collections.abc import Callable
from dataclasses import replace

from discotool.corpus.relations.passages import GapGuess
from discotool.corpus.relations.relation import IMPLICIT, SENSELESS, Relation
from discotool.corpus.relations.senses import Ranking, same_at_level_2

# The factor by which a counterpart raises the odds of its label. On dev talks anything from 2 to 32 does as
# well (benchmarks/evidence.py), and far more would hide the places where a translation changes the sense.
ODDS = 8.0
# For a label that the model did not rank.
_UNRANKED = 0.005


def with_sense_of(ranking: Ranking, sense: str, odds: float = ODDS) -> Ranking:
    return _raised(ranking, sense, lambda other: same_at_level_2(other, sense), odds)


def with_relation(guess: GapGuess, carried: Relation) -> GapGuess:
    """Raises the odds of a carried relation's type and sense in the guess for a gap.

    One with a signal counts as evidence for Implicit, since translators often drop the signal.
    """
    kind = carried.type if carried.type in SENSELESS else IMPLICIT
    senses = with_sense_of(guess.senses, carried.senses[0]) if carried.senses else guess.senses
    return replace(guess, types=_raised(guess.types, kind, kind.__eq__, ODDS), senses=senses)


def _raised(ranking: Ranking, label: str, agrees: Callable[[str], bool], odds: float) -> Ranking:
    chances = dict(ranking)
    if not any(map(agrees, chances)):
        chances[label] = _UNRANKED
    gain = sum(chance * (odds - 1) for other, chance in chances.items() if agrees(other))
    raised = (
        (other, chance * (odds if agrees(other) else 1) / (1 + gain)) for other, chance in chances.items()
    )
    return tuple((other, round(chance, 3)) for other, chance in sorted(raised, key=lambda ranked: -ranked[1]))
