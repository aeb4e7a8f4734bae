"""Opens and creates project files, and keeps their settings."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from discotool.corpus.changes import Changes
from discotool.corpus.disk.names import require_possible
from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import DiscotoolError
from discotool.models.encoder.catalog import user_folder
from discotool.store.core.database import Database
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.core.sweeping import sweep
from discotool.store.documents import documents
from discotool.store.pairs import deriving
from discotool.store.team.annotators import lend_after_upgrade

SUFFIX = ".discotool"
# The setting that names the workspace which the window opens on.
WORKSPACE = "workspace"


class ProjectFile:
    """An open project. Only the `project` layer reaches into its `store`."""

    def __init__(self, path: Path, *, create: bool = False, annotator: str | None = None) -> None:
        self.path: Path = LongPath(path)
        if create:
            require_possible(self.path)
        self.store = Database(self.path, create=create, annotator=annotator and " ".join(annotator.split()))
        try:
            self._finish_upgrade()
        except BaseException:
            self.store.close()
            raise

    def subscribe(self, listener: Callable[[Changes], None]) -> None:
        """`listener` is called after each change has been saved, in the thread that made it."""
        self.store.listeners.append(listener)

    def catch_up(self) -> Changes | None:
        """Returns what other programs have written since the last call. It never waits."""
        return self.store.catch_up()

    def close(self) -> None:
        self.store.listeners.clear()
        self.store.close()

    def _finish_upgrade(self) -> None:
        with self.store.read() as connection:
            unfinished = bool(read_setting(connection, deriving.DERIVE_FROM))
        if unfinished:
            with self.store.write() as connection:
                lend_after_upgrade(connection, self.store.annotator)
        while unfinished:
            with self.store.write() as connection:
                unfinished = deriving.derive_after_upgrade(connection, self.store.annotator)


def data_folder() -> Path:
    """Returns the folder where the window's preferences lie."""
    folder = user_folder("data")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def proposed_project(stem: str = "corpus") -> Path:
    """Returns an unused path for a new project, in a folder that it creates if need be.

    That lies in the home folder, since OneDrive and iCloud often sync Documents and the desktop, which can
    damage an open project. DISCOTOOL_HOME moves it.
    """
    home = LongPath(os.environ.get("DISCOTOOL_HOME") or Path.home())
    folder = home / "discotool-projects"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        folder = home
    names = (folder / f"{stem}-{number}{SUFFIX}" for number in count(1))
    return next(name for name in names if not name.exists())


def open_project(path: Path, *, create: bool = False, annotator: str | None = None) -> ProjectFile:
    """`annotator` names the owner of a project that this call creates."""
    project = ProjectFile(path, create=create, annotator=annotator)
    try:
        # It can wait, and a full or read-only disk must not keep anybody from reading.
        with suppress(DiscotoolError):
            sweep(project.store)
    except BaseException:
        project.close()
        raise
    return project


def open_to_edit(path: Path, *, create: bool = False, annotator: str | None = None) -> ProjectFile:
    """Like `open_project`, but refuses a read-only project, and leaves hidden documents for a later sweep."""
    project = ProjectFile(path, create=create, annotator=annotator)
    try:
        project.store.require_writable()
    except BaseException:
        project.close()
        raise
    return project


@contextmanager
def creating(path: Path, annotator: str | None = None) -> Iterator[ProjectFile]:
    """Opens or creates a project. If the work on a new one fails, no empty file is left."""
    existed, is_empty = path.exists(), False
    try:
        with closing(open_project(path, create=True, annotator=annotator)) as project:
            try:
                yield project
            except BaseException:
                # Another program may have begun or finished work in it meanwhile.
                with suppress(DiscotoolError), project.store.read() as connection:
                    is_empty = documents.is_empty(connection)
                raise
    except BaseException:
        if not existed and path.is_file() and (is_empty or not path.stat().st_size):
            path.unlink()
        raise


def languages(project: ProjectFile) -> list[str]:
    with project.store.read() as connection:
        return documents.languages(connection)


def get_setting(project: ProjectFile, key: str) -> Any:
    with project.store.read() as connection:
        return read_setting(connection, key)


def set_setting(project: ProjectFile, key: str, value: Any) -> None:
    with project.store.write() as connection:
        write_setting(connection, key, value)
