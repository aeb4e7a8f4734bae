"""Opens and creates project files, and keeps their settings."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.models.catalog import user_folder
from discotool.store import documents
from discotool.store.database import Change, Database
from discotool.store.imports import sweep
from discotool.store.settings import set_setting, setting

__all__ = ["Change"]

SUFFIX = ".discotool"

ProjectFile = Database


def data_folder() -> Path:
    """Where demo projects and the window's preferences lie."""
    folder = user_folder("data")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def unused_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}-{number}{SUFFIX}" for number in count(1))
    return next(name for name in names if not name.exists())


def open_project(path: Path, *, create: bool = False, annotator: str | None = None) -> ProjectFile:
    """`annotator` names the owner of a project that this call creates."""
    db = Database(path, create=create, annotator=annotator and " ".join(annotator.split()))
    try:
        # It can wait, and a full or read-only disk must not keep anybody from reading.
        with suppress(DiscotoolError):
            sweep(db)
    except BaseException:
        db.close()
        raise
    return db


def open_to_edit(path: Path, *, create: bool = False) -> ProjectFile:
    """Refuses at once a project that could be read, but would take no edit."""
    db = open_project(path, create=create)
    try:
        db.require_writable()
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def creating(path: Path, annotator: str | None = None) -> Iterator[ProjectFile]:
    """Opens or creates a project. If the work on a new one fails, no empty file is left."""
    existed = path.exists()
    try:
        with closing(open_project(path, create=True, annotator=annotator)) as db:
            yield db
    except BaseException:
        if not existed and path.is_file():
            path.unlink()
        raise


def languages(db: ProjectFile) -> list[str]:
    with db.read() as connection:
        return documents.languages(connection)


def recall(db: ProjectFile, key: str) -> Any:
    with db.read() as connection:
        return setting(connection, key)


def remember(db: ProjectFile, key: str, value: Any) -> None:
    with db.write() as connection:
        set_setting(connection, key, value)
