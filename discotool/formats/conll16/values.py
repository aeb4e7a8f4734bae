"""Reads JSON, and checks that each value is of the kind that its key should hold."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.spans import Piece, Span
from discotool.formats import limits
from discotool.formats.files import iter_decoded

Fields = dict[str, Any]
_Kind = TypeVar("_Kind")
_KINDS = {dict: "an object", list: "a list", str: "a string", bool: "true or false"}
# JSON can escape these, but they are not text.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Malformed(Exception):
    """A value is not as the format wants it. `reading` adds the place."""


@contextmanager
def reading(where: str) -> Iterator[None]:
    try:
        yield
    except Malformed as error:
        raise DiscotoolError(f"{where}: {error}") from error


def read_file(path: Path, object_hook: Callable[[Fields], Fields] | None = None) -> Fields:
    text = "".join(iter_decoded(path, "utf-8", limits.WHOLE))
    return parsed(text, path, object_hook=object_hook)


def parsed(
    text: str, path: Path, line: int | None = None, object_hook: Callable[[Fields], Fields] | None = None
) -> Fields:
    """Returns the JSON object in `text`, which is the whole file or one `line` of it."""
    advice = " Each line must hold one whole relation." if line else ""
    try:
        value = json.loads(text, object_hook=object_hook)
    except json.JSONDecodeError as error:
        raise DiscotoolError(
            f"{path}, line {line or error.lineno}: the JSON is broken at column {error.colno}.{advice}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise DiscotoolError(
            f"{path}, line {line or 1}: the JSON has a number that is too long, or is nested too deeply."
        ) from error
    if not isinstance(value, dict):
        raise DiscotoolError(f"{path}, line {line or 1}: expected a JSON object, in {{ and }}.{advice}")
    return value


def checked(value: object, kind: type[_Kind], name: str) -> _Kind:
    if not isinstance(value, kind):
        raise Malformed(f"{name} should be {_KINDS[kind]}.")
    if isinstance(value, str) and _NOT_TEXT.search(value):
        raise Malformed(f"{name} has an escape that stands for no character.")
    return value


def required(fields: Fields, key: str, kind: type[_Kind]) -> _Kind:
    if key not in fields:
        raise Malformed(f"“{key}” is missing.")
    return checked(fields[key], kind, f"“{key}”")


def optional(fields: Fields, key: str, kind: type[_Kind]) -> _Kind:
    """Returns the key's value, or an empty one if the key is missing or null."""
    return kind() if fields.get(key) is None else required(fields, key, kind)


def strings(fields: Fields, key: str) -> tuple[str, ...]:
    return tuple(checked(value, str, f"each entry of “{key}”") for value in optional(fields, key, list))


def piece(value: object, name: str) -> Piece:
    """Returns the two offsets that the list `value` begins with."""
    if isinstance(value, list) and len(value) >= 2:
        start, end = value[:2]
        if type(start) is type(end) is int and 0 <= start <= end <= limits.ONE_TEXT:
            return start, end
    raise Malformed(f"{name} should have a start and an end in the text, such as 12 and 15.")


def span(fields: Fields, key: str) -> Span:
    return tuple(piece(value, f"each entry of “{key}”") for value in optional(fields, key, list))
