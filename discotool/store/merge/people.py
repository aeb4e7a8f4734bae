"""Decides which annotator the work in a merged file belongs to."""

from collections.abc import Mapping
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Table, select

from discotool.corpus.team.layers import GOLD, other_copy
from discotool.corpus.text.notes import Note
from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_id, annotator_names, inserted
from discotool.store.merge.arriving import ArrivingAnnotator, LayerRows
from discotool.store.merge.rows import rows_of
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home
from discotool.store.team import annotators


class Person(NamedTuple):
    """An annotator of this project."""

    id: int
    name: str


def of_project(merge: Merge, arriving: ArrivingAnnotator, file: str, homes: Mapping[int, Home]) -> Person:
    """Returns who an annotator of a project file is in this project, and adds them if they are new."""
    connection = merge.connection
    if known := rows_of(connection, t.annotators, uuid=arriving.uuid):
        return Person(known[0].id, known[0].name)
    name = arriving.name
    if namesake := connection.scalar(select(t.annotators.c.id).filter_by(name=name)):
        if not arriving.uuid or name == GOLD or not _is_another(merge, namesake, arriving, homes):
            return Person(namesake, name)
        name = _unused(merge, name, Path(file).name)
        merge.warnings.append(
            f"{file} is by another annotator who is also called “{arriving.name}”, so its work was stored "
            f"under “{name}”. If they are the same person, undo this and merge again, giving their name."
        )
    fields = {"name": name, "uuid": arriving.uuid} if arriving.uuid else {"name": name}
    return Person(inserted(connection, t.annotators, fields), name)


def of_folder(merge: Merge, folder: Path, name: str, *, is_given: bool) -> Person:
    """Returns who made a PDTB folder, and adds them if they are new.

    Unless the user gave `name`, a folder from another place is another person's.
    """
    names = annotator_names(merge.connection)
    earlier = last_author(merge, folder)
    if earlier and not is_given:
        return Person(earlier, names[earlier])
    other_folders = [
        row.via
        for row in rows_of(merge.connection, t.merges)
        if Path(row.via).is_absolute() and names[row.annotator_id] == name
    ]
    if other_folders and not is_given:
        taken = name
        name = _unused(merge, taken, folder.parent.name)
        merge.warnings.append(
            f"Work by “{taken}” was already merged from {other_folders[-1]}, so the work in {folder} was "
            f"stored under “{name}”. If they are the same person, undo this and merge again, giving their "
            "name."
        )
    who = annotator_id(merge.connection, name)
    if who != earlier:
        merge.journal.insert(t.merges, {"annotator_id": who, "via": str(folder), "edits": 0})
    return Person(who, name)


def last_author(merge: Merge, folder: Path) -> int | None:
    """Returns the annotator for whose work this folder was last taken, if it was merged before."""
    authors = [row.annotator_id for row in rows_of(merge.connection, t.merges) if Path(row.via) == folder]
    return authors[-1] if authors else None


def count_as_checker(merge: Merge, person: Person, home: Home, file: str) -> None:
    """Keeps the annotator's work on a document out of agreement, since it began as somebody else's."""
    check = {"document_id": home.id, "annotator_id": person.id, "checks": True}
    if rows_of(merge.connection, t.assignments, **check):
        return
    merge.journal.insert(t.assignments, check | {"via": file, "blind": False})
    note = (
        f"{home.name} in {file} began as other work in this project, so {person.name} counts as its checker, "
        "and is left out of its agreement."
    )
    merge.warnings.append(Note(note, "check", home.name))


def is_under_another_name(merge: Merge, arriving: LayerRows, home: Home, layers: list[int]) -> bool:
    """Whether an annotator other than those of `layers` has any of these very relations."""
    c = t.relations.c
    same = select(c.id).where(
        c.document_id == home.id, among(c.uuid, (row.uuid for row in arriving.relations))
    )
    others = same.join(t.annotators).where(
        ~c.deleted, c.annotator_id.not_in(layers), t.annotators.c.name != GOLD
    )
    return merge.connection.scalar(others.limit(1)) is not None


def copies_of(merge: Merge, who: int) -> list[int]:
    """Returns the annotator's layer, then the layers that hold conflicting work from copies of their file."""
    c = t.annotators.c
    uuid = merge.connection.scalar(select(c.uuid).where(c.id == who))
    return [who, *merge.connection.scalars(select(c.id).where(c.uuid.startswith(f"{uuid} ")).order_by(c.id))]


def add_copy(merge: Merge, layers: list[int]) -> int:
    """Adds a further layer to those that `copies_of` gave, and returns its id."""
    (annotator,) = rows_of(merge.connection, t.annotators, id=layers[0])
    taken = set(annotator_names(merge.connection).values())
    names = (other_copy(annotator.name, number) for number in count(len(layers)))
    name = next(name for name in names if name not in taken)
    return inserted(merge.connection, t.annotators, {"name": name, "uuid": f"{annotator.uuid} {len(layers)}"})


def _is_another(merge: Merge, namesake: int, arriving: ArrivingAnnotator, homes: Mapping[int, Home]) -> bool:
    """Whether the two only share a name, as when both were named after a computer's account."""
    documents = [homes[id_].id for id_, rows in arriving.rows.items() if id_ in homes and not rows.is_empty]

    def stored(table: Table, column: str) -> set[str]:
        query = select(table.c[column]).filter_by(annotator_id=namesake)
        return set(merge.connection.scalars(query.where(among(table.c.document_id, documents))))

    ours = stored(t.relations, "uuid") | stored(t.reviews, "stamp")
    theirs = {row.uuid for rows in arriving.rows.values() for row in rows.relations}
    theirs |= {row.stamp for rows in arriving.rows.values() for row in rows.reviews}
    if ours:
        return ours.isdisjoint(theirs)
    return namesake == annotators.person(merge.connection, merge.annotator)


def _unused(merge: Merge, name: str, where: str) -> str:
    taken = set(annotator_names(merge.connection).values())
    names = chain([f"{name} ({where})"], (f"{name} ({where} {number})" for number in count(2)))
    return next(candidate for candidate in names if candidate not in taken)
