"""Copies of a project in NAME.backups, made through SQLite, so that each is one consistent state."""

import re
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from discotool.corpus.disk import sync_files, sync_folders
from discotool.corpus.disk.paths import LongPath
from discotool.corpus.disk.sharing import move
from discotool.corpus.errors import Damaged, DiscotoolError
from discotool.store.core.connecting import connect

# Before a migration. No rotation removes these, since an older discotool can open only them.
UPGRADE = "before upgrading"
# The user chose to make these, so only later ones of the same kind push them out.
REQUESTED, RESTORING = "by request", "before restoring"

_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d\.\d{3}) (.+)\.discotool")
_NEWEST, _DAYS, _MOST_BYTES = 8, 7, 2 * 10**9
_PAGES_AT_ONCE, _ABANDONED_AFTER_SECONDS = 500, 3600


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    reason: str
    size: int


class _Restarted(Exception):
    """Another process wrote to the project, so SQLite began the copy again."""


def beside(project: Path, kind: str) -> Path:
    """Returns the folder NAME.kind beside the project. Only the suffix .discotool is left out of NAME."""
    project = LongPath(project).resolve()
    return project.with_name(f"{project.name.removesuffix('.discotool')}.{kind}")


def folder_of(project: Path) -> Path:
    return beside(project, "backups")


def listed(project: Path) -> list[Backup]:
    """Returns the project's backups, newest first."""
    found = ((path, _NAME.fullmatch(path.name)) for path in folder_of(project).glob("*.discotool"))
    backups = (
        Backup(path, datetime.strptime(name[1], _STAMP), name[2], path.stat().st_size)
        for path, name in found
        if name
    )
    return sorted(backups, key=lambda backup: backup.made, reverse=True)


def new_path(project: Path, reason: str) -> Path:
    """Returns a path for a new backup, dated after every other one even if the clock was put back."""
    made = datetime.now()
    if earlier := listed(project):
        made = max(made, earlier[0].made + timedelta(milliseconds=1))
    folder_of(project).mkdir(exist_ok=True)
    return folder_of(project) / f"{made.strftime(_STAMP)[:-3]} {reason}.discotool"


def copy(
    source: sqlite3.Connection, project: Path, reason: str, pause: Callable[[], None] | None = None
) -> Path:
    """Copies the project to a draft, which `keep` turns into a backup.

    With `pause`, it copies in steps and calls `pause` between them, so that edits can go on.
    """
    try:
        draft = new_path(project, reason).with_suffix(".part")
    except OSError as error:
        raise _not_written(project, error.strerror) from error
    try:
        with closing(sqlite3.connect(draft)) as target:
            # `keep` syncs it, while the project is free again.
            target.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            _copy_pages(source, target, pause)
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, sqlite3.OperationalError):
            raise _not_written(project, error) from error
        raise
    return draft


def copy_file(project: Path, reason: str) -> Path:
    """Like `copy`, for a project that is not open. It may be of any format."""
    with closing(connect(project)) as source:
        return copy(source, project, reason)


def keep(project: Path, draft: Path) -> Path:
    """Turns a draft into a backup. A damaged draft is deleted, so that it pushes out no sound backup."""
    try:
        if not is_sound(draft):
            raise Damaged(project)
        sync_files([draft])
        return _move_in(draft, draft.with_suffix(".discotool"))
    except OSError as error:
        raise _not_written(project, error.strerror) from error
    finally:
        draft.unlink(missing_ok=True)


def keep_damaged(project: Path) -> Path:
    """Moves the file among the backups. It is never rotated away, since it may hold work to rescue."""
    return _move_in(project, new_path(project, "replaced").with_suffix(".damaged"))


def _move_in(source: Path, target: Path) -> Path:
    move(source, target)
    # The backups' folder may itself be new.
    sync_folders([target.parent, target.parent.parent])
    return target


def is_sound(path: Path) -> bool:
    try:
        with closing(connect(path)) as connection:
            is_filled = connection.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
            return is_filled and connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise DiscotoolError(f"{path} cannot be read: {error}.") from error


def put_back(backup: Path, project: Path) -> None:
    """Copies the backup over the project in one transaction, so that a failure changes nothing."""
    with closing(connect(backup)) as source, closing(connect(project)) as target:
        try:
            source.backup(target)
        except sqlite3.OperationalError as error:
            raise DiscotoolError(f"{project} could not be restored, and is as it was: {error}.") from error


def rotate(project: Path) -> None:
    for path in (*folder_of(project).glob("*.part"), *_surplus(listed(project))):
        # Windows keeps a file that is open. It goes the next time.
        with suppress(OSError):
            if path.suffix != ".part" or path.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def _surplus(backups: list[Backup]) -> Iterator[Path]:
    """Yields the backups to delete.

    The newest few stay, as many of those that the user chose to make, and the last one of each recent day, as
    far as they fit the size limit. The newest two always stay, and so does the last requested one.
    """
    backups = [backup for backup in backups if backup.reason != UPGRADE]
    last_of_day = {backup.made.date(): backup for backup in reversed(backups)}
    daily = list(reversed(last_of_day.values()))[:_DAYS]
    requested = [backup for backup in backups if backup.reason == REQUESTED][:_NEWEST]
    replaced = [backup for backup in backups if backup.reason == RESTORING][:_NEWEST]
    kept = {*backups[:2], *requested[:1]}
    total = 0
    for backup in dict.fromkeys([*kept, *requested, *replaced, *daily, *backups[:_NEWEST]]):
        total += backup.size
        if total <= _MOST_BYTES:
            kept.add(backup)
    return (backup.path for backup in backups if backup not in kept)


def _copy_pages(
    source: sqlite3.Connection, target: sqlite3.Connection, pause: Callable[[], None] | None
) -> None:
    left: list[int] = []

    def stepped(status: int, remaining: int, total: int) -> None:
        if left and remaining >= left[-1]:
            raise _Restarted
        left.append(remaining)
        if pause:
            pause()

    try:
        source.backup(target, pages=_PAGES_AT_ONCE if pause else -1, progress=stepped)
    except _Restarted:
        source.backup(target)


def _not_written(project: Path, cause: object) -> DiscotoolError:
    return DiscotoolError(
        f"No backup could be written to {folder_of(project)}: {cause}. The project is unchanged. "
        "Check that the disk has room, and that the folder can be written to."
    )
