"""Calibrates a network's certainty, so that a confidence is the share of such suggestions that are right."""

import math
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass

import torch
from torch import Tensor, nn

# The weight of the current values against new cases, so that a handful of cases changes little.
_INERTIA = 8.0


@dataclass(frozen=True)
class Calibration:
    """Platt's scaling."""

    slope: float = 1.0
    shift: float = 0.0
    altlex_shift: float = 0.0

    def of(self, certainty: float, *, altlex: bool) -> float:
        return 1 / (1 + math.exp(-self.slope * _logit(certainty) - self.shift - self.altlex_shift * altlex))

    def fitted(self, cases: Sequence[tuple[float, bool, bool]]) -> "Calibration":
        """Each case is a certainty, whether it is an AltLex, and whether it was right."""
        inputs = torch.tensor([(_logit(sure), 1, altlex) for sure, altlex, _ in cases]).view(-1, 3)
        right = torch.tensor([float(case[2]) for case in cases])

        def loss(values: Tensor) -> Tensor:
            return nn.functional.binary_cross_entropy_with_logits(inputs @ values, right, reduction="sum")

        return Calibration(*_minimum(loss, astuple(self)))


def fitted_sharpness(sharpness: float, loss: Callable[[Tensor], Tensor]) -> float:
    """Returns the factor on a classifier's logits that minimises `loss`."""
    return max(0.2, _minimum(loss, [sharpness])[0])


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return math.log(chance / (1 - chance))


def _minimum(loss: Callable[[Tensor], Tensor], start: Sequence[float]) -> list[float]:
    values = torch.tensor(start, requires_grad=True)
    optimizer = torch.optim.LBFGS([values], max_iter=50, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimizer.zero_grad()
        total = loss(values) + _INERTIA * (values - torch.tensor(start)).square().sum()
        total.backward()
        return total

    optimizer.step(step)
    return [round(value, 3) for value in values.tolist()]
