"""The keys that a scheme gives its senses: one stroke, or Z and then one stroke."""

import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from discotool.corpus.errors import DiscotoolError

# The key that lists all senses with their keys, and waits for one.
LEADER = "Z"
SHIFT = "Shift+"
_LETTERS = string.ascii_uppercase.replace(LEADER, "")
STROKES = (*_LETTERS, *(SHIFT + letter for letter in _LETTERS), *string.digits)
_WRITTEN = re.compile(rf"(?P<leader>{LEADER}[\s,]+)?(?P<shift>SHIFT\s*\+\s*|⇧\s*)?(?P<character>.)")


@dataclass(frozen=True, kw_only=True)
class SenseKey:
    """Every stroke works after the leader, so no two senses may share one."""

    stroke: str
    # Whether the stroke works without the leader too.
    is_direct: bool

    def __str__(self) -> str:
        return self.stroke if self.is_direct else f"{LEADER} {self.stroke}"


def read_keys(written: Mapping[str, str]) -> dict[str, SenseKey]:
    """Reads each sense's key, such as "Shift+D" or "Z C". Refuses one that is no key, or is given twice."""
    keys = {}
    senses_by_stroke: dict[str, str] = {}
    for sense, text in written.items():
        keys[sense] = key = _read_key(sense, text)
        if (other := senses_by_stroke.setdefault(key.stroke, sense)) != sense:
            raise DiscotoolError(
                f"{key.stroke} is in the keys of both {other} and {sense}. Give one of them another key."
            )
    return keys


def with_a_key_for_each(
    leaves: Sequence[str], chosen: Mapping[str, SenseKey], usual: Iterable[tuple[str | None, SenseKey]]
) -> dict[str, SenseKey]:
    """Returns `chosen`, and a key for each other leaf as long as there are strokes left.

    A leaf gets the first of its `usual` keys that is free, or else a letter of its name.
    """
    usual = list(usual)
    direct = {key.stroke for _, key in usual if key.is_direct}
    by_name = [(leaf, key) for leaf in leaves for key in _keys_by_name(leaf, direct)]
    any_left = [(leaf, SenseKey(stroke=stroke, is_direct=False)) for leaf in leaves for stroke in STROKES]
    keys = dict(chosen)
    taken = {key.stroke for key in keys.values()}
    for sense, key in (*usual, *by_name, *any_left):
        if sense and sense in leaves and sense not in keys and key.stroke not in taken:
            keys[sense] = key
            taken.add(key.stroke)
    return keys


def _read_key(sense: str, text: str) -> SenseKey:
    if found := _WRITTEN.fullmatch(text.strip().upper()):
        stroke = SHIFT + found["character"] if found["shift"] else found["character"]
        if stroke in STROKES:
            return SenseKey(stroke=stroke, is_direct=not found["leader"])
    raise DiscotoolError(
        f"“{text}” cannot be the key of {sense}. Write a letter from A to Y with Shift, as in “Shift+D”, "
        f"or {LEADER} and then such a letter or a digit, as in “{LEADER} D”."
    )


def _keys_by_name(sense: str, direct: set[str]) -> Iterator[SenseKey]:
    for letter in sense.rpartition(".")[2].upper():
        if SHIFT + letter in direct:
            yield SenseKey(stroke=SHIFT + letter, is_direct=True)
        if letter in _LETTERS:
            yield SenseKey(stroke=letter, is_direct=False)
