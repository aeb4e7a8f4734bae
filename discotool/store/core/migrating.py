"""Brings a project file to the current format: whole, or not at all."""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection

from discotool.corpus.errors import Damaged, DiscotoolError
from discotool.store.core import backups

# The id of the newest migration. Known here so that opening a current file need not import Alembic.
FORMAT = 6
MIGRATIONS = Path(__file__).parent / "migrations"
_APPLICATION_ID = 0x44495343


def migrate(connection: Connection, driver: sqlite3.Connection, path: Path, *, create: bool) -> None:
    found = _format_of(driver, path, create=create)
    if found == FORMAT:
        return
    if found > FORMAT:
        raise DiscotoolError(f"{path} was written by a newer discotool. Upgrade discotool to open it.")
    if not found:
        # So that deleted documents give their room back without a rewrite of the file.
        driver.execute("PRAGMA auto_vacuum = INCREMENTAL")
    backup = backups.keep(path, backups.copy(driver, path, backups.UPGRADE)) if found else None
    try:
        _upgrade(connection, driver, path)
    except Exception:
        # The project is as it was, and every new try would leave one more copy.
        if backup:
            backup.unlink()
        raise


def _upgrade(connection: Connection, driver: sqlite3.Connection, path: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    # With keys on, rebuilding a table would silently delete its children.
    driver.execute("PRAGMA foreign_keys = OFF")
    with connection.begin():
        driver.execute("BEGIN IMMEDIATE")
        command.upgrade(config, "head")
        driver.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        if driver.execute("PRAGMA foreign_key_check").fetchone():
            raise DiscotoolError(
                f"{path} is damaged, so it was not upgraded: some rows refer to missing ones."
            )


def _format_of(driver: sqlite3.Connection, path: Path, *, create: bool) -> int:
    if driver.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID:
        number = driver.execute("SELECT max(CAST(version_num AS INTEGER)) FROM alembic_version").fetchone()[0]
        if not number:
            raise Damaged(path)
        return number
    if create and not driver.execute("SELECT 1 FROM sqlite_master").fetchone():
        return 0
    raise Damaged(path) if backups.listed(path) else DiscotoolError(f"{path} is not a discotool project.")
