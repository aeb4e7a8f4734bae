"""Warnings about input, condensed so that one message covers many of the same kind."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Self

from discotool.corpus.errors import Advised, Remedy, reworded

_FEW, _MOST_LISTED = 2, 20


class Note(Advised):
    """A warning that can be condensed with others of its `kind`.

    `about` names its subject, such as a file.
    """

    kind: str
    about: str

    def __new__(cls, text: str, kind: str = "", about: str = "", *remedies: Remedy) -> Self:
        note = super().__new__(cls, text, *remedies)
        note.kind, note.about = kind, about
        return note


def condensed(warnings: Iterable[str]) -> list[str]:
    kinds: dict[object, list[str]] = defaultdict(list)
    for warning in warnings:
        kinds[(warning.kind,) if isinstance(warning, Note) else warning].append(warning)
    return [text for alike in kinds.values() for text in _standing_for(alike)]


def listed(names: Sequence[object], most: int = _MOST_LISTED) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, names[:most])) + more


def _standing_for(alike: Sequence[str]) -> list[str]:
    first, *others = alike
    if not isinstance(first, Note) or len(alike) <= _FEW:
        return [reworded(warning, str) for warning in dict.fromkeys(alike)]
    subjects = list(dict.fromkeys(note.about for note in others if isinstance(note, Note)))
    which = "" if subjects == [first.about] else f": {listed(subjects)}"
    return [Advised(f"{first.reason} The same happened {len(others):,} more times{which}.", *first.remedies)]
