"""Finds documents by name or number."""

from collections.abc import Sequence
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.project.file.opening import ProjectFile
from discotool.store.documents import document_list
from discotool.store.documents.document_list import DocumentInfo


def find_documents(project: ProjectFile, wanted: Sequence[str | int]) -> list[DocumentInfo]:
    """Finds each document by its name, its source file's name, or its number. An `int` is always a number."""
    known = titles(project)
    return [_named(known, str(name), by_number=isinstance(name, int)) for name in wanted]


def _named(titles: Sequence[DocumentInfo], wanted: str, *, by_number: bool) -> DocumentInfo:
    names = () if by_number else (wanted, Path(wanted).name, Path(wanted.strip()).stem)
    matches = ([title for title in titles if title.name == name] for name in names)
    found = next(filter(None, matches), None) or [title for title in titles if str(title.id) == wanted]
    if len(found) == 1:
        return found[0]
    problem = "Several documents are" if found else "No document is"
    listed = "; ".join(f"{t.id}: {t.name} ({t.language})" for t in (found or titles)[:30]) or "none yet"
    raise DiscotoolError(f"{problem} called “{wanted}”. Choose one of these by name or number: {listed}.")


def titles(project: ProjectFile) -> list[DocumentInfo]:
    with project.store.read() as connection:
        return document_list.titles(connection)
