"""When a fall in the comparison is evidence against a new model."""

import pytest

from discotool.corpus.training.drift import Corrected, Difference, Drift, objections
from discotool.corpus.training.report import CONNECTIVES
from discotool.corpus.training.scoring import Score
from discotool.models.training.promotion import ModelComparison

RIGHT = Score(1, 1, 1)
MISSED = Score(0, gold_count=1, pred_count=0)


@pytest.mark.parametrize(
    ("connectives", "lost", "gained", "is_held_back"),
    [
        (40, 1, 0, False),
        (40, 4, 2, False),
        (40, 3, 0, True),
        (400, 12, 10, False),
        (400, 20, 6, True),
        (4, 1, 0, True),
    ],
)
def test_a_fall_counts_if_it_is_large_or_more_than_chance(connectives, lost, gained, is_held_back):
    same = [RIGHT] * (connectives - lost - gained)
    comparison = ModelComparison(
        old={CONNECTIVES: [RIGHT] * lost + [MISSED] * gained + same},
        new={CONNECTIVES: [MISSED] * lost + [RIGHT] * gained + same},
    )
    assert comparison.change(CONNECTIVES) < 0
    assert bool(comparison.objections(CONNECTIVES)) == is_held_back


@pytest.mark.parametrize(("lost", "is_held_back"), [(1, False), (4, True)])
def test_on_the_way_to_a_target_a_fall_on_a_few_connectives_counts_only_as_evidence(lost, is_held_back):
    comparison = ModelComparison(
        old={CONNECTIVES: [RIGHT] * 6}, new={CONNECTIVES: [MISSED] * lost + [RIGHT] * (6 - lost)}
    )
    assert comparison.objections(CONNECTIVES)
    assert bool(comparison.objections(CONNECTIVES, for_a_target=True)) == is_held_back


@pytest.mark.parametrize(("was_corrected", "is_held_back"), [(True, False), (False, True)])
def test_on_the_way_to_a_target_a_model_may_drop_much_of_what_was_corrected(was_corrected, is_held_back):
    lost = [Difference(("and",), (0, 1), 0.9, was_corrected)] * 30
    drift = Drift(sentences=200, words=4000, suggested=100, lost=lost)
    none = frozenset()
    corrected = Corrected(removed=none, added=none, senses=none, never=none, new=none, sweeping=True)
    about = {"new_language": False, "well_checked": False}
    assert objections([drift], corrected, **about, for_a_target=False)
    assert bool(objections([drift], corrected, **about, for_a_target=True)) == is_held_back
