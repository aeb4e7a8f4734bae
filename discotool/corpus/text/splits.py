"""Divides documents into train, dev and test, keeping translations together."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from discotool.corpus.errors import DiscotoolError


def families(ids: Iterable[int], pairings: Iterable[tuple[int, int]]) -> list[set[int]]:
    """Groups `ids` into families: a document, its translations, and their translations in turn."""
    beside, found, seen = defaultdict(set), [], set[int]()
    for source, target in pairings:
        beside[source].add(target)
        beside[target].add(source)
    for first in ids:
        if first not in seen:
            family, waiting = {first}, [first]
            while waiting:
                waiting += (new := beside[waiting.pop()] - family)
                family |= new
            seen |= family
            found.append(family)
    return found


def read_shares(text: str) -> list[float]:
    try:
        return [float(part) for part in re.split(r"[\s,;/%]+", text) if part]
    except ValueError:
        raise DiscotoolError(
            f"“{text}” cannot be read as shares. Give three numbers, such as 80,10,10."
        ) from None


def deal(sizes: Sequence[int], shares: Mapping[str, float], seed: int) -> list[str]:
    """Returns a split for each family, given their `sizes`.

    Every split with a share gets at least one family, if there are enough.
    """
    order = random.Random(seed).sample(range(len(sizes)), len(sizes))
    largest, *others = sorted((split for split in SPLITS if shares[split]), key=lambda s: -shares[s])
    result = [largest] * len(sizes)
    for done, split in enumerate(reversed(others)):
        room, taken = sum(sizes) * shares[split] / sum(shares.values()), list[int]()
        spare = len(order) - max(1, min(len(others) - done, len(order) - 1))
        for number in order:
            # Take the family if that brings the split closer to its share.
            if len(taken) < spare and sizes[number] < 2 * room:
                taken.append(number)
                room -= sizes[number]
        if spare > 0 and not taken:
            taken = [min(order, key=sizes.__getitem__)]
        for number in taken:
            result[number] = split
        order = [number for number in order if result[number] == largest]
    return result


def meets_shares(sizes: Mapping[str, int], shares: Mapping[str, float]) -> bool:
    """Whether each split is within five points of its share, and within a third of that share."""
    for split in SPLITS:
        wanted = shares[split] / sum(shares.values())
        if abs(sizes.get(split, 0) / sum(sizes.values()) - wanted) > min(0.05, wanted / 3) + 1e-9:
            return False
    return True


SPLITS = ("train", "dev", "test")
