"""The encoder's matrix products: plain, or through oneDNN in float32, bfloat16 or 8-bit integers.

The fast ones use operators that torch keeps private, so its version is bounded, and each is tried before use.
"""

import logging
import os
from enum import StrEnum
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

_log = logging.getLogger(__name__)
# SmoothQuant's share of a channel's range that moves from the activations into the weights.
_SMOOTHING = 0.4
# The byte that stands for zero: in the middle, or low after a GELU, whose output is barely negative.
_MIDDLE, _LOW = 128, 16


class Precision(StrEnum):
    # Uses only torch's public operators, and so works on any device.
    PLAIN = "plain"
    FLOAT32 = "float32"
    BFLOAT16 = "bfloat16"
    INT8 = "int8"


def has_fast_bfloat16() -> bool:
    """Whether the CPU has native bfloat16. Other CPUs emulate it, which is slower than float32."""
    return not os.environ.get("DISCOTOOL_FLOAT32") and _has("_is_avx512_bf16_supported")


def best_precision(device: torch.device, *, exact: bool) -> Precision:
    if device.type != "cpu" or not _has_onednn():
        return Precision.PLAIN
    if exact or os.environ.get("DISCOTOOL_FLOAT32"):
        return Precision.FLOAT32
    # With AMX the products cost so little that rounding their inputs would take longer.
    if largest_weight() and not _has("_is_amx_tile_supported"):
        return Precision.INT8
    return Precision.BFLOAT16 if has_fast_bfloat16() else Precision.FLOAT32


class FloatLinear:
    def __init__(self, weight: Tensor, bias: Tensor, precision: Precision, *, gelu: bool = False) -> None:
        kind = torch.bfloat16 if precision == Precision.BFLOAT16 else torch.float32
        self._packed, self._bias, self._gelu = precision != Precision.PLAIN, bias.to(kind), gelu
        self._weight = (
            torch.ops.mkldnn._reorder_linear_weight(weight.to(kind), 1024) if self._packed else weight
        )

    def __call__(self, rows: Tensor) -> Tensor:
        rows = rows.to(self._bias.dtype)
        if self._packed:
            after: tuple[str, list[float], str] = ("gelu", [], "none") if self._gelu else ("none", [], "")
            return torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, *after)
        result = functional.linear(rows, self._weight, self._bias)
        return functional.gelu(result) if self._gelu else result


class Int8Linear:
    """Each row of the input has a scale of its own, so a sentence's result does not depend on its batch."""

    def __init__(
        self, weight: Tensor, bias: Tensor, ranges: Tensor, *, gelu: bool = False, after_gelu: bool = False
    ) -> None:
        """`ranges` has each input channel's mean, and its largest distance from that mean.

        It is needed because a few of BERT's channels dwarf the others, which would otherwise be rounded to
        zero. With `after_gelu`, the input is overwritten.
        """
        mean, reach = ranges.float()
        smoothing = reach.clamp(min=1e-2) ** _SMOOTHING / weight.abs().amax(0) ** (1 - _SMOOTHING)
        self._factor, self._shift = 1 / smoothing, None if after_gelu else -mean / smoothing
        self._bias = bias if after_gelu else bias + weight @ mean
        self._gelu, self._zero = gelu, _LOW if after_gelu else _MIDDLE
        weight = weight * smoothing
        self._scales = weight.abs().amax(1) / largest_weight()
        whole = weight.div_(self._scales[:, None]).round_()
        self._zero_row = -self._zero * whole.sum(1) * self._scales
        self._weight = torch.ops.onednn.qlinear_prepack(whole.to(torch.int8), [1024, whole.shape[1]])

    def __call__(self, rows: Tensor) -> Tensor:
        rows = rows.mul_(self._factor) if self._shift is None else self._shift.addcmul(rows, self._factor)
        high, low = rows.amax(1, keepdim=True), rows.amin(1, keepdim=True)
        step = torch.maximum(high / (255 - self._zero), low / -self._zero).clamp_(min=1e-9)
        # The cast cuts the fraction off, so the half makes it round.
        rows = torch.addcmul(torch.tensor(self._zero + 0.5), rows, 1 / step, out=rows).to(torch.uint8)
        result = _product(rows, self._weight, self._scales, self._zero_row)
        torch.addcmul(self._bias, result, step, out=result)
        return torch.ops.aten.gelu_(result) if self._gelu else result


@cache
def largest_weight() -> int:
    """Returns the largest usable 8-bit weight, or 0 if 8-bit products do not work.

    It is 127, or 63 on processors without VNNI, where the sum of two products would overflow.
    """
    try:
        for largest in (127, 63):
            weight = torch.ops.onednn.qlinear_prepack(torch.full((64, 64), largest, dtype=torch.int8), None)
            rows = torch.full((64, 64), 255, dtype=torch.uint8)
            if (_product(rows, weight, torch.ones(64), torch.zeros(64)) == 64 * 255 * largest).all():
                return largest
    except (AttributeError, RuntimeError) as error:
        _log.info("8-bit products are not available: %s", error)
    return 0


def _has(feature: str) -> bool:
    return getattr(torch.cpu, feature, bool)()


def _product(rows: Tensor, weight: Tensor, scales: Tensor, bias: Tensor) -> Tensor:
    zeros = torch.zeros(len(scales), dtype=torch.long)
    return torch.ops.onednn.qlinear_pointwise(
        rows, 1.0, 0, weight, scales, zeros, bias, 1.0, 0, torch.float32, "none", [], ""
    )


@cache
def _has_onednn() -> bool:
    try:
        if not (_has("_is_avx2_supported") and torch.backends.mkldnn.is_available()):
            return False
        return bool(
            FloatLinear(torch.eye(8), torch.zeros(8), Precision.FLOAT32)(torch.ones(8, 8)).eq(1).all()
        )
    except (AttributeError, RuntimeError) as error:
        _log.info("oneDNN is not available: %s", error)
        return False
