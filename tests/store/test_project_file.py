import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from helpers import RESULT, Script, all_pairs, lesson, pair_of, parallel_project, query, released, shown, tok

import discotool
from discotool.corpus.errors import Outdated
from discotool.project import history
from discotool.project.checking import check
from discotool.project.file.opening import open_project
from discotool.project.models.encoders import ENCODERS
from discotool.project.pairs import curating
from discotool.store.core import migrating, tables

SCRIPT = Script({"so": RESULT}, {"so": "yani"})


# test_rows.py compares those indexes.
@pytest.mark.filterwarnings("ignore:.*expression-based index")
def test_the_migrations_build_the_tables_that_the_code_expects(tmp_path):
    with closing(open_project(tmp_path / "p.discotool", create=True)) as db, db.store.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    assert query(db.path, "SELECT * FROM alembic_version") == [(str(migrating.FORMAT),)]


def test_a_format_1_file_opens_whole(tmp_path):
    released(tmp_path, "format-1").rename(tmp_path / "old.discotool")
    with closing(open_project(tmp_path / "old.discotool")) as db:
        assert [(pair.status, shown(pair)) for pair in all_pairs(db)] == [
            ("reviewed", [("so", "因为…所以", "agree")]),
            ("unseen", [("But", None, "unlinked")]),
            ("discarded", []),
            ("reviewed", [("Ama", None, None)]),
        ]
        assert check(db).figures["ok"]
        assert history.undo(db).name == "Discard pair 3"
        assert pair_of(db, 3).status == "unseen"


def test_a_format_2_file_opens_whole(ask, tmp_path):
    released(tmp_path, "format-2").rename(tmp_path / "old.discotool")
    assert ask("check", "old.discotool")["ok"]
    assert ask("annotator", "old.discotool")["annotators"] == ["First", "Second", "gold"]
    assert ask("adjudicate", "old.discotool")["settled"] == 1
    assert ask("agreement", "old.discotool")["sense1"]["agreement"] == 0
    ask("export", "old.discotool", "out", "--format", "pdtb")
    assert RESULT in (tmp_path / "out/ann/train/a.txt").read_text(encoding="utf-8")
    with closing(open_project(tmp_path / "old.discotool")) as db:
        assert history.undo(db).name == "Take First's version"


def test_a_format_2_file_keeps_its_history_model_and_place_and_takes_its_hand_out(ask, write, app, tmp_path):
    path, hand_out = (released(tmp_path, f"format-2-{name}") for name in ("trained", "hand-out"))
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.execute("UPDATE models SET weights = ?", (ENCODERS["labse"].starter.read_bytes(),))
    assert ask("check", path)["ok"]
    (model,) = ask("model", path)["versions"]
    assert (model["language"], model["active"], model["before"], model["after"]) == ("de", True, 0, 1)
    assert (ask("redo", path)["step"], ask("undo", path)["step"]) == ("Discard pair 3",) * 2
    assert ask("import", path, write("l.conllu", lesson(size=24)), "--lang", "de")["known"] == 1
    assert ask("merge", path, hand_out)["added"] == 2
    view = app.open(path).view
    assert (view.workspace, view.pairs.controller.queue.filter.order) == ("groups", "confidence")


def test_a_format_3_file_opens_whole_and_brings_back_what_was_removed(ask, tmp_path):
    path = released(tmp_path, "format-3")
    assert ask("check", path)["ok"]
    assert [(one["name"], one["metadata"]) for one in ask("documents", path)["documents"]] == [
        ("rain", {"speaker": "Ada"})
    ]
    assert ask("undo", path)["step"] == "Remove tr_1-2"
    with closing(open_project(path)) as db:
        assert [(pair.status, shown(pair)) for pair in all_pairs(db)] == [
            ("reviewed", [("so", "yani", "agree")]),
            ("unseen", [("so", "yani", "projected")]),
        ]


def test_a_format_4_file_keeps_its_target_checks_rules_and_near_misses(ask, tmp_path):
    path = released(tmp_path, "format-4")
    assert ask("check", path)["ok"]
    assert [ask("quality", path)[key] for key in ("target", "checks", "unread")] == [0.9, 1, 2]
    with closing(open_project(path)) as db:
        assert [match[0] for match in shown(pair_of(db, 2))] == ["yet"]
        history.undo(db)
        assert [match[0] for match in shown(pair_of(db, 2))] == ["to", "yet"]


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    def add(body):
        folder = shutil.copytree(migrating.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision, down_revision = '{migrating.FORMAT + 1}', '{migrating.FORMAT}'\n"
            "def upgrade():\n"
            "    with op.batch_alter_table('documents', recreate='always') as table:\n"
            "        table.add_column(sa.Column('extra', sa.Text))\n"
            f"    {body}\n"
        )
        monkeypatch.setattr(migrating, "MIGRATIONS", folder)
        monkeypatch.setattr(migrating, "FORMAT", migrating.FORMAT + 1)

    return add


def test_a_migration_keeps_child_rows_and_a_backup(ask, write, tmp_path, next_format):
    ask("import", "p.discotool", write("a.conllu", tok("*So we left")), "--lang", "en")
    next_format("pass")
    assert ask("stats", "p.discotool")["relations"] == 1
    assert query(
        next(tmp_path.glob("p.backups/* before upgrading.discotool")), "SELECT count(*) FROM relations"
    ) == [(1,)]


def test_a_migration_that_fails_halfway_changes_nothing(ask, write, tmp_path, next_format):
    ask("import", "p.discotool", write("a.conllu", tok("*So we left")), "--lang", "en")
    before = (tmp_path / "p.discotool").read_bytes()
    next_format("1 / 0")
    with pytest.raises(ZeroDivisionError):
        discotool.Project(tmp_path / "p.discotool")
    assert (tmp_path / "p.discotool").read_bytes() == before


def test_files_that_are_no_project_are_refused_untouched(run, write, tmp_path):
    text = write("notes.txt", "These are my notes, not a project.")
    query(tmp_path / "other.db", "CREATE TABLE t (x)")
    for path in (text, tmp_path / "other.db"):
        before = path.read_bytes()
        assert "is not a discotool project" in run("import", path, text, "--lang", "en").err
        assert path.read_bytes() == before
    assert "There is no project" in run("stats", "missing.discotool").err


def test_a_file_from_a_newer_release_is_refused(run, tmp_path):
    discotool.Project(tmp_path / "p.discotool", create=True).close()
    query(tmp_path / "p.discotool", "UPDATE alembic_version SET version_num = '999'")
    assert "newer discotool" in run("stats", "p.discotool").err


def test_an_old_sqlite_is_refused_with_the_version_needed_and_no_file_is_made(run, write, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    text = write("a.txt", "So we left.")
    outcome = run("import", "p.discotool", text, "--lang", "en")
    assert (outcome.status, list(text.parent.iterdir())) == (1, [text])
    assert "needs SQLite 3.35 or later, and this Python has 3.34.1" in outcome.err


def test_an_sqlite_without_json_functions_is_refused(run, write, monkeypatch):
    def without_json(*given, **more):
        connection = connect(*given, **more)
        connection.set_authorizer(lambda _action, _table, name, *_: str(name).startswith("json"))
        return connection

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", without_json)
    assert "JSON functions" in run("import", "p.discotool", write("a.txt", "So."), "--lang", "en").err


@pytest.mark.slow
def test_a_process_killed_within_a_gesture_leaves_none_of_it(tmp_path):
    with parallel_project(tmp_path, "a so b", "a yani b", SCRIPT) as db:
        before = all_pairs(db)
    program = (
        "import os, sys, pathlib\n"
        "from discotool.project.file import opening\n"
        "from discotool.project.pairs import browsing, curating\n"
        "curating.Edit.set_status = lambda *_: os._exit(9)\n"
        "db = opening.open_project(pathlib.Path(sys.argv[1]))\n"
        "curating.accept_pair(db, browsing.pairs(db, [1])[0])"
    )
    assert subprocess.run([sys.executable, "-c", program, db.path]).returncode == 9
    with closing(open_project(db.path)) as db:
        assert all_pairs(db) == before


@pytest.mark.slow
def test_a_killed_import_stays_hidden_and_is_swept_away_later(ask, write, tmp_path):
    files = [write(name, "".join(f"{name} {n}\n" for n in range(250))) for name in "ab"]
    program = (
        "import os, sys, discotool\n"
        "project = discotool.Project(sys.argv[1], create=True)\n"
        "project.import_files(*sys.argv[2:], lang='en,tr', progress=lambda *_: os._exit(9))"
    )
    path = tmp_path / "p.discotool"
    assert subprocess.run([sys.executable, "-c", program, path, *files]).returncode == 9
    assert query(path, "SELECT count(*) FROM pairs") == [(250,)]
    assert ask("stats", path)["pairs"] == 0
    assert ask("import", path, *files, "--lang", "en,tr")["pairs"] == 250
    query(path, "UPDATE imports SET touched = touched - 3600")
    assert ask("stats", path)["pairs"] == 250
    assert query(path, "SELECT count(*) FROM pairs") == [(250,)]


@pytest.mark.slow
def test_curating_goes_on_while_another_connection_imports(write, tmp_path):
    files = [write(name, "".join(f"{name} {n}\n" for n in range(3000))) for name in "ab"]
    lines = range(30)
    source, target = ("\n".join(f"{n} {word} x" for n in lines) for word in ("so", "yani"))
    with parallel_project(tmp_path, source, target, SCRIPT) as db, discotool.Project(db.path) as other:
        importing = threading.Thread(target=lambda: other.import_files(*files, lang="de,ru"))
        importing.start()
        for number in lines:
            try:
                curating.accept_pair(db, pair_of(db, number + 1))
            except Outdated:
                # The import has just landed, which happens once.
                importing.join()
                db.catch_up()
                curating.accept_pair(db, pair_of(db, number + 1))
        importing.join()
        assert (other.stats()["relations"], other.stats()["pairs"]) == (60, 3030)
