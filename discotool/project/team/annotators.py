"""Who is annotating, and whose labels count."""

import getpass

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.layers import GOLD, GoldPolicy
from discotool.project.file.opening import ProjectFile, recall
from discotool.project.reports import Report
from discotool.store.core.rows import annotator_id, annotator_names
from discotool.store.core.settings import BLIND
from discotool.store.team import annotators


def current(db: ProjectFile) -> str:
    with db.store.read() as connection:
        return annotator_names(connection)[db.store.annotator]


def with_work(db: ProjectFile) -> list[str]:
    with db.store.read() as connection:
        return annotators.with_work(connection)


def is_unnamed(db: ProjectFile) -> bool:
    """Whether the annotator is called after this computer's account, for want of a name."""
    return current(db) == getpass.getuser() and not is_blind(db)


def is_blind(db: ProjectFile) -> bool:
    return bool(recall(db, BLIND))


def require_sighted(db: ProjectFile) -> None:
    if is_blind(db):
        raise DiscotoolError("This hand-out is blind, so it takes no suggestions and nobody else's work.")


def state(db: ProjectFile) -> object:
    """Differs after any change to anybody's work."""
    with db.store.read() as connection:
        return annotators.total_edits(connection), sorted(annotator_names(connection).values())


def describe(db: ProjectFile) -> Report:
    me = current(db)
    names = sorted({me, *with_work(db)})
    lines = (f"{name} (annotating now)" if name == me else name for name in names)
    return Report("\n".join(lines), {"annotator": me, "annotators": names, "blind": is_blind(db)})


def work_as(db: ProjectFile, name: str) -> None:
    """A new name starts an empty layer."""
    name = tidy_name(name)
    if name != current(db):
        require_sighted(db)
    with db.store.write() as connection:
        chosen = annotator_id(connection, name)
        if chosen != db.store.annotator:
            annotators.switch(connection, db.store.annotator, chosen)


def rename(db: ProjectFile, name: str) -> None:
    name = tidy_name(name)
    with db.store.write() as connection:
        names = annotator_names(connection)
        if name != names[db.store.annotator] and (
            name in names.values() or GOLD in (name, names[db.store.annotator])
        ):
            raise DiscotoolError(f"“{name}” names another layer, or the gold would lose its name.")
        annotators.rename(connection, db.store.annotator, name)


def gold_policy(db: ProjectFile, prefer: str | None = None, only: str | None = None) -> GoldPolicy:
    return GoldPolicy(prefer and known_name(db, prefer), only and known_name(db, only))


def known_name(db: ProjectFile, name: str) -> str:
    names = with_work(db)
    for one in sorted(names, key=lambda one: one != name):
        if one.casefold() == name.strip().casefold():
            return one
    raise DiscotoolError(f"“{name}” has no work in this project. It has: {', '.join(names) or 'none yet'}.")


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise DiscotoolError("Give the annotator's name.")
    return GOLD if name.casefold() == GOLD else name
