"""A pytest plugin that does once what would otherwise take a quarter of the tests' time."""

import gc
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from uuid import uuid4

import pytest

from discotool import cli
from discotool.store.core import migrating

_UPGRADE = migrating._upgrade
_STORE_TESTS = Path(__file__).parent / "store"


@pytest.fixture(scope="session", autouse=True)
def one_parser():
    """The command line's parser is built once, and not for every command."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cli, "build_parser", cache(cli.build_parser))
        yield


@pytest.fixture(scope="session", autouse=True)
def one_empty_project():
    """Only the first new project runs the migrations. The others start as copies of it."""

    def migrate_or_copy(connection, driver, path):
        if has_tables(driver):
            _UPGRADE(connection, driver, path)
        elif has_tables(first):
            first.backup(driver)
            driver.execute("UPDATE settings SET value = json_quote(?) WHERE key = 'id'", [uuid4().hex])
        else:
            _UPGRADE(connection, driver, path)
            driver.backup(first)

    with (
        closing(sqlite3.connect(":memory:", check_same_thread=False)) as first,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(migrating, "_upgrade", migrate_or_copy)
        yield


@pytest.fixture(scope="module", autouse=True)
def real_migrations(request, one_empty_project):
    """The tests of the file itself, of full disks and of power cuts create each project as a user does."""
    with pytest.MonkeyPatch.context() as patch:
        if request.path.is_relative_to(_STORE_TESTS):
            patch.setattr(migrating, "_upgrade", _UPGRADE)
        yield


def pytest_collection_finish():
    """Spares the garbage collector from going through all that was imported, again and again."""
    gc.freeze()


def has_tables(connection):
    return bool(connection.execute("SELECT 1 FROM sqlite_master").fetchall())
