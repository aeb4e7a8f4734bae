from contextlib import closing

import pytest
from sqlalchemy import event, select
from sqlalchemy.engine.interfaces import CacheStats

from discotool.project.file.opening import get_setting, open_project, set_setting
from discotool.store.core import tables as t
from discotool.store.core.settings import write_setting


@pytest.fixture
def projects(tmp_path):
    with (
        closing(open_project(tmp_path / "a.discotool", create=True)) as first,
        closing(open_project(tmp_path / "b.discotool", create=True)) as second,
    ):
        yield first, second


def test_a_statement_is_compiled_once_for_all_projects(projects):
    for project in projects:
        with project.store.read() as connection:
            result = connection.execute(select(t.audits.c.seed.label("compiled_once")))
            found = result.context.cache_hit
    assert found == CacheStats.CACHE_HIT


def test_projects_that_are_open_together_keep_their_own_rows_and_transactions(projects):
    first, second = projects
    with pytest.raises(ZeroDivisionError), first.store.write() as connection:
        write_setting(connection, "colour", "red")
        set_setting(second, "colour", "blue")
        raise ZeroDivisionError
    assert get_setting(first, "colour") is None
    first.close()
    assert get_setting(second, "colour") == "blue"


def test_ctrl_c_during_a_statement_rolls_back_and_leaves_the_project_usable(projects):
    project, _ = projects

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), project.store.write() as connection:
        write_setting(connection, "colour", "red")
        event.listen(connection, "after_cursor_execute", interrupt)
        try:
            connection.execute(select(t.settings))
        finally:
            event.remove(connection, "after_cursor_execute", interrupt)
    assert get_setting(project, "colour") is None
    set_setting(project, "colour", "blue")
    assert get_setting(project, "colour") == "blue"
