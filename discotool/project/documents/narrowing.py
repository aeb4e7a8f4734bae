"""Selects the documents that statistics are computed on, and divides them into groups."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.splits import SPLITS
from discotool.project.documents.finding import find_documents
from discotool.project.file.opening import ProjectFile
from discotool.store.documents.facets import DOCUMENT, LANGUAGE, SPLIT, facets

__all__ = ["DOCUMENT", "LANGUAGE", "SPLIT"]

NO_VALUE = "(none)"


@dataclass(frozen=True, kw_only=True)
class Narrowing:
    """A filter on documents. An empty field filters nothing out."""

    split: str | None = None
    # By name or number.
    documents: Sequence[str | int] = ()
    # The value that each of these keys must have.
    where: Mapping[str, str] = field(default_factory=dict)

    def ids(self, project: ProjectFile) -> set[int] | None:
        """Returns the ids of the matching documents, or None if the filter is empty."""
        if (
            not (wanted := {**self.where, **({SPLIT: self.split} if self.split else {})})
            and not self.documents
        ):
            return None
        every = _facets(project, self.where)
        named = {document.id for document in find_documents(project, self.documents)} or every.keys()
        found = {id_ for id_ in named if all(every[id_].get(key) == value for key, value in wanted.items())}
        if not found:
            about = " and ".join(f"{key} {value}" for key, value in wanted.items())
            raise DiscotoolError(
                f"{'None of these documents' if self.documents else 'No document'} has {about}."
            )
        return found


EVERYTHING = Narrowing()


def values_by_key(project: ProjectFile) -> dict[str, list[str]]:
    every = _facets(project, ()).values()
    keys = dict.fromkeys(key for values in every for key in values)
    return {key: sorted({values[key] for values in every if key in values}, key=_naturally) for key in keys}


def groups(project: ProjectFile, key: str, within: Collection[int] | None) -> dict[str, set[int]]:
    """Groups the document ids by their value of `key`."""
    found: dict[str, set[int]] = {}
    for id_, values in _facets(project, [key]).items():
        if within is None or id_ in within:
            found.setdefault(values.get(key, NO_VALUE), set()).add(id_)
    return {value: found[value] for value in sorted(found, key=_naturally)}


def _facets(project: ProjectFile, keys: Collection[str]) -> dict[int, dict[str, str]]:
    with project.store.read() as connection:
        every = facets(connection)
    known = dict.fromkeys(key for values in every.values() for key in values)
    if unknown := [key for key in keys if key not in known]:
        raise DiscotoolError(
            f"No document has “{unknown[0]}” as a key. The keys are: "
            f"{', '.join(known) or 'none, as there are no documents'}."
        )
    return every


def _naturally(value: str) -> tuple[bool, int, list[tuple[int, str]]]:
    """A sort key that compares numbers by value, so that cycle 10 comes after cycle 9."""
    parts = [(len(part) if part.isdigit() else 0, part.casefold()) for part in re.split(r"(\d+)", value)]
    return value == NO_VALUE, SPLITS.index(value) if value in SPLITS else 0, parts
