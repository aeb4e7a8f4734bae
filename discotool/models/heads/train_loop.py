"""Gradient descent, as all the small networks do it."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, nn

T = TypeVar("T")
# For each step, a further loss that keeps the network from forgetting. It may run out.
Rehearsed = Iterator[Tensor]


def next_loss(rehearsed: Rehearsed | None) -> Tensor | float:
    return next(rehearsed, 0.0) if rehearsed else 0.0


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    # In words for the tagger, else in relations.
    batch: int
    seed: int = 0


def descend(
    network: nn.Module, batches: Sequence[T], loss: Callable[[T], Tensor], schedule: Schedule
) -> Iterator[float]:
    """Trains `network` in place, yielding the share done after each batch."""
    draws = random.Random(schedule.seed)
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    for step, batch in enumerate(batches):
        # Seeded per step, as other jobs run in between.
        torch.default_generator.manual_seed(draws.getrandbits(32))
        done = (step + 0.5) / len(batches)
        optimizer.param_groups[0]["lr"] = schedule.learning_rate * ramp(done)
        network.train()
        optimizer.zero_grad()
        loss(batch).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        network.eval()
        yield done


def ramp(done: float) -> float:
    """Returns the factor on the learning rate: up over the first tenth of training, then down to zero."""
    return max(0.0, min(done / 0.1, (1 - done) / 0.9))


def shuffled(items: Sequence[T], schedule: Schedule) -> list[list[T]]:
    """The batches of every epoch."""
    draws, size = random.Random(schedule.seed), schedule.batch
    orders = (draws.sample(items, len(items)) for _ in range(schedule.epochs))
    return [order[at : at + size] for order in orders for at in range(0, len(items), size)]


def by_length(
    items: Sequence[T], length: Callable[[T], int], size: int, draws: random.Random
) -> list[list[T]]:
    """Returns shuffled batches of items of similar length, each with a total length of about `size`."""
    batches: list[list[T]] = [[]]
    for item in sorted(items, key=lambda item: length(item) * draws.uniform(0.8, 1.2)):
        if len(batches[-1]) * length(item) >= size:
            batches.append([])
        batches[-1].append(item)
    draws.shuffle(batches)
    return list(filter(None, batches))
