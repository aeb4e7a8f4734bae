"""A pytest plugin. Without --all, each new project starts as a copy of the first one that was made.

Running every migration for each of some 900 projects would take a quarter of the quick tests' time.
"""

import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest

from discotool.store.core import migrating


@pytest.fixture(scope="session", autouse=True)
def copied_empty_project(pytestconfig):
    migrate = migrating._upgrade

    def migrate_or_copy(connection, driver, path):
        if has_tables(driver):
            migrate(connection, driver, path)
        elif has_tables(first):
            first.backup(driver)
            driver.execute("UPDATE settings SET value = json_quote(?) WHERE key = 'id'", [uuid4().hex])
        else:
            migrate(connection, driver, path)
            driver.backup(first)

    with (
        closing(sqlite3.connect(":memory:", check_same_thread=False)) as first,
        pytest.MonkeyPatch.context() as patch,
    ):
        if not pytestconfig.getoption("all"):
            patch.setattr(migrating, "_upgrade", migrate_or_copy)
        yield


def has_tables(connection):
    return bool(connection.execute("SELECT 1 FROM sqlite_master").fetchall())
