"""When a fall in the comparison is evidence against a new model."""

import pytest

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
