"""Decides which annotator the work in a merged file belongs to."""

from itertools import count
from pathlib import Path

from sqlalchemy import select

from discotool.corpus.team.layers import GOLD, other_copy
from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_id, annotator_names, inserted
from discotool.store.merge.arriving import Annotator
from discotool.store.merge.step import Merge
from discotool.store.team import annotators


def of_project(merge: Merge, one: Annotator, file: str, homes: dict[int, int]) -> tuple[int, str]:
    """The annotator's id and name in this project. `homes` maps each text in the file to its document."""
    connection, c, name = merge.connection, t.annotators.c, one.name
    if known := connection.execute(select(c.id, c.name).where(c.uuid == one.uuid)).first():
        return known.id, known.name
    found = connection.scalar(select(c.id).where(c.name == name))
    if found and one.uuid and name != GOLD and _is_another(merge, found, one, homes):
        name, found = _unused(merge, name, Path(file).name), None
        merge.warnings.append(
            f"{file} is by another annotator who is also called “{one.name}”, so its work was stored under "
            f"“{name}”. If they are the same person, undo this and merge again, giving their name."
        )
    return found or inserted(
        connection, t.annotators, {"name": name, **({"uuid": one.uuid} if one.uuid else {})}
    ), name


def of_folder(merge: Merge, folder: Path, name: str, *, is_given: bool) -> tuple[int, str]:
    """The annotator's id and name.

    Unless the user gave `name`, a folder from another place is another person's.
    """
    connection, names = merge.connection, annotator_names(merge.connection)
    earlier = [row for row in merge.rows(t.merges) if Path(row["via"]).is_absolute()]
    same = [row["annotator_id"] for row in earlier if Path(row["via"]) == folder]
    others = [row["via"] for row in earlier if names[row["annotator_id"]] == name]
    if same and not is_given:
        return same[-1], names[same[-1]]
    if others and not is_given:
        taken, name = name, _unused(merge, name, folder.parent.name)
        merge.warnings.append(
            f"Work by “{taken}” was already merged from {others[-1]}, so the work in {folder} was stored "
            f"under “{name}”. If they are the same person, undo this and merge again, giving their name."
        )
    who = annotator_id(connection, name)
    if same[-1:] != [who]:
        merge.insert(t.merges, {"annotator_id": who, "via": str(folder), "edits": 0})
    return who, name


def copies_of(merge: Merge, who: int) -> list[int]:
    """The annotator's own layer, then the layers that hold conflicting work from copies of their file."""
    c = t.annotators.c
    uuid = merge.connection.scalar(select(c.uuid).where(c.id == who))
    return [who, *merge.connection.scalars(select(c.id).where(c.uuid.startswith(f"{uuid} ")).order_by(c.id))]


def add_copy(merge: Merge, layers: list[int]) -> None:
    (own,) = merge.rows(t.annotators, id=layers[0])
    taken = set(annotator_names(merge.connection).values())
    name = next(name for n in count(len(layers)) if (name := other_copy(own["name"], n)) not in taken)
    layers.append(
        inserted(merge.connection, t.annotators, {"name": name, "uuid": f"{own['uuid']} {len(layers)}"})
    )


def _is_another(merge: Merge, found: int, one: Annotator, homes: dict[int, int]) -> bool:
    """Whether `one` only shares a name with `found`, as when both were named after a computer's account."""
    connection, works = (
        merge.connection,
        [(id_, work) for id_, work in one.works.items() if not work.is_empty],
    )
    documents, has_work = [homes[id_] for id_, _ in works if id_ in homes], False
    for table, key in ((t.relations, "uuid"), (t.reviews, "stamp")):
        query = (
            select(table.c[key]).filter_by(annotator_id=found).where(among(table.c.document_id, documents))
        )
        own = set(connection.scalars(query))
        if any(row[key] in own for _, work in works for row in getattr(work, table.name)):
            return False
        has_work |= bool(own)
    return has_work or found == annotators.person(connection, merge.annotator)


def _unused(merge: Merge, name: str, where: str) -> str:
    taken = set(annotator_names(merge.connection).values())
    return next(one for n in count(1) if (one := f"{name} ({where}{f' {n}' if n > 1 else ''})") not in taken)
