"""Backups, restoring, and `check`."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from helpers import RESULT, Script, all_pairs, pair_of, parallel_project, record, tok

import discotool
from discotool.corpus.pairs.groups import Verdict
from discotool.project.file import backing_up
from discotool.project.file.opening import open_project
from discotool.project.pairs import curating
from discotool.project.pairs.grouping import GroupedReview

SCRIPT = Script({"so": RESULT}, {"so": "yani"})


@pytest.fixture
def db(tmp_path):
    source, target = ("\n".join(f"{n} {word} x" for n in range(30)) for word in ("so", "yani"))
    with parallel_project(tmp_path, source, target, SCRIPT) as opened:
        curating.accept_pair(opened, pair_of(opened))
        yield opened


def change(path, sql):
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(sql)


def test_restoring_goes_back_and_keeps_what_it_replaces(ask, db):
    ask("backup", db.path)
    curating.accept_pair(db, pair_of(db, 2))
    ask("backup", db.path, "--restore", 1)
    assert ask("stats", db.path)["relations"] == 2
    reasons = [one["reason"] for one in ask("backup", db.path, "--list")["backups"]]
    assert reasons == ["before restoring", "by request"]
    ask("backup", db.path, "--restore", 1)
    assert ask("stats", db.path)["relations"] == 4


def test_a_bulk_edit_and_a_merge_are_preceded_by_a_backup(ask, db):
    review = GroupedReview(db)
    group = review.groups()[0][0]
    review.decide(group, review.members(group), verdict=Verdict.ACCEPT)
    ask("handout", db.path, "b.discotool", "--annotator", "B")
    ask("merge", db.path, "b.discotool", "--preview")
    ask("merge", db.path, "b.discotool")
    found = ask("backup", db.path, "--list")["backups"]
    held = [(one["reason"], ask("stats", one["file"])["relations"]) for one in found]
    assert held == [("before a merge", 60), ("before a bulk edit", 2)]


def test_a_refused_merge_leaves_the_backups_as_they_were(run, ask, write, db):
    ask("import", "other", write("a.txt", "Another text."), "--lang", "en")
    with closing(open_project(db.path.with_name("other"))) as other:
        curating.accept_pair(other, pair_of(other))
    for _ in range(8):
        backing_up.back_up(db, "automatic")
    before = backing_up.listed(db.path)
    assert "none of this project's texts" in run("merge", db.path, "other").err
    assert backing_up.listed(db.path) == before


def test_automatic_backups_push_out_neither_a_requested_one_nor_what_a_restore_replaced(ask, db):
    ask("backup", db.path)
    ask("backup", db.path, "--restore", 1)
    for _ in range(9):
        backing_up.back_up(db, "automatic")
    reasons = [backup.reason for backup in backing_up.listed(db.path)]
    assert reasons == [*["automatic"] * 8, "before restoring", "by request"]


def test_an_edit_during_a_backup_is_saved_and_the_backup_is_sound(ask, db):
    change(db.path, "INSERT INTO settings VALUES ('filler', json_quote(hex(randomblob(4000000))))")
    numbers = iter(range(2, 30))
    backing_up.back_up(db, progress=lambda *_: curating.accept_pair(db, pair_of(db, next(numbers))))
    edits, (backup,) = next(numbers) - 1, backing_up.listed(db.path)
    assert edits > 3
    assert ask("stats", db.path)["relations"] == 2 * edits
    assert ask("check", backup.path)["ok"] and ask("stats", backup.path)["relations"] == 2 * edits - 2


def test_rotation_keeps_the_newest_the_last_of_each_day_and_those_before_upgrades(write, db):
    old = [datetime(2020, 1, 20, 12) - timedelta(hours=6 * n) for n in range(60)]
    for made in old:
        write(f"p.backups/{made:%Y-%m-%d %H.%M.%S}.000 automatic.discotool", "x")
    write("p.backups/2019-01-01 00.00.00.000 before upgrading.discotool", "x")
    mine = write("p.backups/mine.discotool", "x")
    os.utime(killed := write("p.backups/restore.part/p.discotool", "x").parent, (0, 0))
    backing_up.back_up(db)
    assert not killed.exists()
    days = [datetime(2020, 1, day, 18) for day in (18, 17, 16, 15)]
    assert [one.made for one in backing_up.listed(db.path)[1:]] == [*old[:7], *days, datetime(2019, 1, 1)]
    assert mine.exists()


def test_a_backup_is_due_after_a_change_and_a_quarter_of_an_hour(db):
    assert backing_up.is_due(db)
    backing_up.back_up(db)
    curating.accept_pair(db, pair_of(db, 2))
    assert not backing_up.is_due(db)
    os.utime(backing_up.listed(db.path)[0].path, (2000, 2000))
    assert backing_up.is_due(db)
    os.utime(db.path, (1000, 1000))
    assert not backing_up.is_due(db)


@pytest.mark.parametrize("at", [0, 4096 * 12])
def test_a_damaged_file_is_not_backed_up_and_is_kept_when_restoring(run, ask, write, tmp_path, at):
    ask("import", "p.discotool", write("a.conllu", tok("*So we left")), "--lang", "en")
    ask("backup", "p.discotool")
    with (tmp_path / "p.discotool").open("r+b") as file:
        file.seek(at)
        file.write(b"junk" * 3000)
    for command in ("check", "backup"):
        outcome = run(command, "p.discotool")
        assert (outcome.status, "is damaged" in outcome.err) == (1, True)
    assert len(backing_up.listed(tmp_path / "p.discotool")) == 1
    assert ask("backup", "p.discotool", "--restore", 1)["files"][0].endswith(".damaged")
    assert (ask("check", "p.discotool")["ok"], ask("stats", "p.discotool")["relations"]) == (True, 1)


def test_projects_that_differ_only_in_their_suffix_have_their_own_backups(ask, write):
    for name in ("ted.en", "ted.tr"):
        ask("import", name, write("a.conllu", tok("*So we left")), "--lang", "en")
    ask("backup", "ted.en")
    assert ask("backup", "ted.tr", "--list")["backups"] == []


def test_a_damaged_backup_is_not_restored(run, ask, db):
    ask("backup", db.path)
    backing_up.listed(db.path)[0].path.write_bytes(b"junk" * 3000)
    before = db.path.read_bytes()
    assert "Choose another" in run("backup", db.path, "--restore", 1).err
    assert "no backup 2" in run("backup", db.path, "--restore", 2).err
    assert db.path.read_bytes() == before


def test_a_restored_hand_out_still_brings_its_later_work(ask, db, tmp_path):
    def accept(*numbers):
        with closing(open_project(tmp_path / "b.discotool")) as own:
            for number in numbers:
                curating.accept_pair(own, pair_of(own, number))

    ask("handout", db.path, "b.discotool", "--annotator", "B")
    ask("backup", "b.discotool")
    accept(1, 2, 3)
    ask("merge", db.path, "b.discotool")
    ask("backup", "b.discotool", "--restore", 1)
    accept(4)
    assert ask("merge", db.path, "b.discotool")["added"] == 2


@pytest.mark.parametrize(
    ("sql", "found"),
    [
        ("UPDATE documents SET text = 'x' || text WHERE id = 1", "text was changed from outside"),
        ("UPDATE relations SET signal = '9000..9002', start = 9000, end = 9002", "span outside the text"),
        ("UPDATE relations SET arg1 = 'three..4'", "relation 1 cannot be read"),
        ("UPDATE relations SET start = start + 1", "does not match its spans"),
        ("UPDATE relations SET senses = '[1'", "cannot be read"),
        ("UPDATE relations SET type = 'Odd'", "unknown type"),
        ("UPDATE sentences SET tokens = '[[5,6],[0,1]]' WHERE id = 1", "out of order"),
        ("UPDATE sentences SET start = start - 3 WHERE id = 2", "overlaps the one before"),
        ("UPDATE reviews SET status = 'seen'", "review 1 cannot be read"),
        ("UPDATE pairs SET target_end = 9000 WHERE id = 3", "pair 3 lies at"),
        ("UPDATE links SET links = '[[0,1,9000,9001]]'", "word link outside"),
        ("DELETE FROM documents WHERE id = 2", "refer to documents that are not there"),
        ("DELETE FROM folded_texts", "searches read"),
        ("UPDATE steps SET changes = '[[1]]'", "undo history"),
        ("DROP TABLE cues", "cues lacks"),
        ("INSERT INTO models VALUES (1, 'tr', 'labse', 1, 1, 0, '{}', '{}', x'00')", "report cannot be read"),
        (
            "INSERT INTO models VALUES (1, 'tr', 'labse', 1, 1, 0,"
            " json_object('promoted', 1, 'trained_on', 20), '{}', x'00')",
            "tr v1 is damaged",
        ),
    ],
)
def test_check_finds_what_sql_cannot_state(run, ask, db, sql, found):
    assert ask("check", db.path)["damage"] == []
    change(db.path, sql)
    outcome = run("check", db.path)
    assert (outcome.status, found in outcome.err) == (1, True), outcome.err
    with discotool.Project(db.path) as project:
        assert not project.check()["ok"]


def test_unfinished_annotations_are_only_warnings(ask, write):
    write("in/raw/a.txt", "So we left.")
    write("in/ann/a.txt", record("Explicit", "0..2", "Made.Up", "", "3..14"))
    ask("import", "p.discotool", "in", "--lang", "en")
    assert ask("check", "p.discotool")["warnings"] == [
        f"1 relation to mend in Talk, under Problems: {fault}."
        for fault in ("No Arg1", "Arg2 ends past the text", "Unknown sense “Made.Up”")
    ]


def test_the_window_backs_up_by_itself_and_restores(app, no_network, db):
    app.open(db.path).view.file_monitor.timer.start(0)
    app.wait(lambda: backing_up.listed(db.path))
    app.keys("Return", "Return")
    app.window.actions_by_id["restore"].trigger()
    assert app.dialog.table.item(0, 1).text() == "automatic"
    app.press(app.dialog, "Restore")
    assert "is as it was" in app.window.notice.text
    assert sum(pair.status == "reviewed" for pair in all_pairs(app.view.project)) == 1


def test_the_window_offers_the_backups_of_a_file_that_it_cannot_open(app, no_network, ask, write, tmp_path):
    ask("import", "q.discotool", write("a.conllu", tok("*So we left")), "--lang", "en")
    ask("backup", "q.discotool")
    assert not app.window.open_path(write("q.discotool", "junk" * 300))
    app.press(app.window.notice, "Restore a backup")
    app.press(app.dialog, "Restore")
    assert all_pairs(app.view.project)[0].sides[0].accepted
