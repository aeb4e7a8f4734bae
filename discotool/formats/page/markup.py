"""Users' text as HTML, and HTML in portions of a limited size."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from discotool.corpus.text.shortening import shortened

Part = TypeVar("Part")

_UNSHOWABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
# In characters: what is shown of each end of a name or a note, which cannot be divided between pages.
_KEPT = 2500


def as_text(text: str) -> str:
    return html.escape(text if text.isprintable() else _UNSHOWABLE.sub("\ufffd", text))


def as_short_text(text: str) -> str:
    return as_text(shortened(text, _KEPT) if len(text) > _KEPT else text)


def size(markup: str) -> int:
    return len(markup.encode())


def batches(parts: Iterable[Part], room: int, size_of: Callable[[Part], int]) -> Iterator[list[Part]]:
    """Yields the parts in order, as many at a time as fit in `room`, and at least one."""
    batch: list[Part] = []
    left = room
    for part in parts:
        needed = size_of(part)
        if batch and needed > left:
            yield batch
            batch = []
            left = room
        batch.append(part)
        left -= needed
    if batch:
        yield batch


def joined(parts: list[str], longest: int) -> list[str]:
    """Joins the parts into one text, or into several if that would be longer than `longest` characters."""
    whole = "".join(parts)
    return [whole] if len(whole) <= longest else list(map("".join, batches(parts, longest, len)))
