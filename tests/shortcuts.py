"""A pytest plugin that spares the quick tests a third of their time. With --all, it does nothing."""

import sqlite3
from contextlib import closing
from functools import cache
from uuid import uuid4

import pytest

from discotool import cli
from discotool.store.core import migrating


@pytest.fixture(scope="session", autouse=True)
def one_parser(pytestconfig):
    """The command line's parser is built once, and not for every command."""
    with pytest.MonkeyPatch.context() as patch:
        if not pytestconfig.getoption("all"):
            patch.setattr(cli, "build_parser", cache(cli.build_parser))
        yield


@pytest.fixture(scope="session", autouse=True)
def one_empty_project(pytestconfig):
    """Only the first new project runs the migrations. The others start as copies of it."""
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
