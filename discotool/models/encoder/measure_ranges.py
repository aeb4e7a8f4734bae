"""For maintainers: notes how large each encoder's activations get, which its 8-bit products need to know.

Run it as `python -m discotool.models.encoder.measure_ranges`, with both encoders on this computer.
"""

from collections import defaultdict

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor

from discotool.corpus.bundled import RESOURCES
from discotool.models.encoder.bert import Bert, Linear, linear_maker
from discotool.models.encoder.catalog import DEPTH, ENCODERS, EncoderInfo, locate
from discotool.models.encoder.linear import Precision

_LINES = 40


@torch.no_grad()
def measure(info: EncoderInfo) -> dict[str, Tensor]:
    """Returns, for each linear layer, each input channel's mean and range on the bundled sample text."""
    folder, plain = locate(info), linear_maker(Precision.PLAIN, info.ranges)
    assert folder
    seen: dict[str, list[Tensor]] = defaultdict(list)

    def watching(name: str, weight: Tensor, bias: Tensor) -> Linear:
        product = plain(name, weight, bias)

        def call(rows: Tensor) -> Tensor:
            real = rows[: sum(map(len, sentences))]
            seen[name].append(torch.stack([real.mean(0), real.amin(0), real.amax(0)]).cpu())
            return product(rows)

        return call

    bert, tokenizer = Bert(folder, DEPTH, watching), Tokenizer.from_file(str(folder / "tokenizer.json"))
    for path in sorted((RESOURCES / "rehearsal").glob("*.txt")):
        lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
        sentences = [tokenizer.encode(line).ids for line in lines[:_LINES]]
        list(bert.layers(sentences))
    ranges = {}
    for name, measurements in seen.items():
        means, lows, highs = torch.stack(measurements, 1)
        mean = means.mean(0)
        ranges[name] = torch.stack([mean, torch.maximum(highs.amax(0) - mean, mean - lows.amin(0))]).half()
    return ranges


if __name__ == "__main__":
    for encoder in ENCODERS.values():
        save_file(measure(encoder), encoder.ranges)
