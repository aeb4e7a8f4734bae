"""Kills, a full disk, a read-only folder, other programs on the same file, and files in the way."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import killing
import pytest
from helpers import RESULT, Script, all_pairs, pair_of, parallel_project, talk_of, tok, tree
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from window import LONG, Driver

import discotool
from discotool.cli import commands, main
from discotool.corpus.errors import Cancelled, Outdated
from discotool.project import faults, history
from discotool.project.file.opening import open_project
from discotool.project.pairs import curating
from discotool.project.talks import recutting


@pytest.fixture
def db(tmp_path):
    # The empty line makes two documents in each language.
    source, target = (
        "\n".join("" if n == 100 else f"{n} {word} x" for n in range(151)) for word in ("so", "yani")
    )
    with parallel_project(tmp_path, source, target, Script({"so": RESULT}, {"so": "yani"})) as opened:
        curating.accept_pair(opened, pair_of(opened))
        yield opened


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    killing.prepare(folder := tmp_path_factory.mktemp("prepared"))
    return folder


@pytest.mark.parametrize("job", killing.JOBS)
def test_a_kill_loses_no_acknowledged_edit(prepared, encoder, job):
    for seed in range(1 if job == "train" else 2):
        killing.kill(prepared, job, seed)


@contextmanager
def room_for(size):
    """No file can grow past `size` bytes, as on a disk that fills up."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_refuses_an_edit_whole_and_work_goes_on_once_there_is_room(ask, db):
    accepted = 1
    with (
        room_for(db.path.stat().st_size + 8192),
        pytest.raises(discotool.DiscotoolError, match="disk is full"),
    ):
        for pair in all_pairs(db)[1:]:
            curating.accept_pair(db, pair)
            accepted += 1
    assert (ask("check", db.path)["ok"], ask("stats", db.path)["relations"]) == (True, 2 * accepted)
    curating.accept_pair(db, pair_of(db, accepted + 1))
    assert ask("stats", db.path)["relations"] == 2 * accepted + 2


def test_a_full_disk_stops_an_import_and_nothing_lands(run, ask, write, db):
    files = [write(n, "".join(f"{n} {i}\n" for i in range(2000))) for n in "ab"]
    before = ask("stats", db.path)
    with room_for(db.path.stat().st_size + 100_000):
        outcome = run("import", db.path, *files, "--lang", "de,ru")
    assert (outcome.status, "disk is full" in outcome.err) == (1, True)
    assert (ask("check", db.path)["ok"], ask("stats", db.path)) == (True, before)
    assert ask("import", db.path, *files, "--lang", "de,ru")["pairs"] == 2000


def test_a_full_disk_leaves_no_half_backup_or_export_and_keeps_the_earlier_ones(run, ask, db, tmp_path):
    ask("backup", db.path)
    ask("export", db.path, "out", "--lang", "en")
    before = tree(tmp_path)
    with room_for(6000):
        assert "No backup could be written" in run("backup", db.path).err
        for folder in ("out", "new"):
            outcome = run("export", db.path, folder, "--lang", "en", "--subset", "suggested", "--overwrite")
            assert "cannot be written" in outcome.err
    assert tree(tmp_path) == before and not (tmp_path / "new").exists()


@pytest.mark.parametrize("room", [8_000, 200_000])
def test_freeing_room_on_a_full_disk_says_whether_the_history_is_gone(run, ask, db, room):
    ask("documents", db.path, 1, 2, "--remove")
    with room_for(room):
        outcome = run("documents", db.path, "--free-room")
    assert outcome.status == 1 and "disk is full" in outcome.err
    assert (history.next_step(db) is None) == ("can no longer be undone" in outcome.err), outcome.err
    assert len(ask("documents", db.path, "--free-room")["documents"]) == 2
    assert history.held_back(db) == (0, 0) and ask("check", db.path)["ok"]


def test_freeing_room_that_is_stopped_halfway_says_that_the_history_is_gone(ask, db):
    def stop(stage, done, total):
        raise Cancelled

    ask("documents", db.path, 1, 2, "--remove")
    with pytest.raises(discotool.DiscotoolError, match="3 steps can no longer be undone"):
        history.free_room(db, stop)
    assert history.free_room(db).figures["deleted"] == 2


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_read_only_folder_can_be_read_and_says_why_it_takes_no_change(db, tmp_path):
    # Root writes anywhere, unless it gives that up.
    obeying = (
        ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.getuid() == 0 else []
    )
    if obeying and (not shutil.which("setpriv") or subprocess.run([*obeying, "true"]).returncode):
        pytest.skip("root cannot be held to file modes here")

    def command(*arguments):
        return subprocess.run([*obeying, sys.executable, "-m", "discotool", *arguments], capture_output=True)

    before = tree(tmp_path)
    tmp_path.chmod(0o555)
    try:
        assert command("stats", db.path).returncode == 0
        for arguments in (["import", db.path, tmp_path / "en.txt", "--lang", "de"], ["open", db.path]):
            outcome = command(*arguments)
            assert (outcome.returncode, b"read-only" in outcome.stderr) == (1, True), outcome.stderr
    finally:
        tmp_path.chmod(0o755)
    assert tree(tmp_path) == before


def test_an_edit_aimed_at_text_that_another_program_has_changed_is_refused(db):
    shown, other = pair_of(db, 2), open_project(db.path)
    recutting.correct(other, talk_of(other), (0, 1), "zero")
    other.close()
    with pytest.raises(Outdated):
        curating.accept_pair(db, shown)
    assert db.catch_up() and not db.catch_up()
    curating.accept_pair(db, pair_of(db, 2))
    side = pair_of(db, 2).sides[0]
    assert side.text_of(side.accepted[0].span) == "so"


@pytest.mark.slow
def test_two_windows_and_a_command_see_each_others_work(app, no_network, ask, write, db):
    app.open(db.path)
    second = Driver(app.bot).open(db.path)
    second.keys("Return")
    assert app.pair.id == 2
    app.wait(lambda: app.pair.status == "reviewed")
    ask("import", db.path, write("a.txt", "One more."), "--lang", "en")
    app.wait(lambda: len(app.view.pairs.controller.queue.ids) == 150)
    app.activate()
    app.keys("Ctrl+Z", "Ctrl+Z")
    second.wait(lambda: second.view.pairs.controller.queue.pair_at(0).status == "unseen")
    assert ask("stats", db.path)["relations"] == 2


def test_a_correction_typed_while_another_program_changes_the_text_is_refused(app, no_network, db):
    app.open(db.path).keys("Ctrl+2", "Right", "F2")
    recutting.correct(db, talk_of(db), (0, 1), "zero")
    watch = next(timer for timer in app.view.file_monitor.findChildren(QTimer) if not timer.isSingleShot())
    with app.bot.waitSignal(watch.timeout, timeout=LONG):
        pass
    app.dialog.field.setText("thus")
    app.press(app.dialog, "Correct")
    assert "Another window" in app.dialog.message.text()
    assert talk_of(db).text.startswith("zero so x")


def test_a_restore_from_outside_may_take_the_open_talk_away(app, no_network, ask, write, db):
    ask("backup", db.path)
    ask("import", db.path, write("late.txt", "So we left."), "--lang", "en")
    annotator = app.open(db.path).view.talk.controller
    app.keys("Ctrl+2")
    annotator.perform(lambda: annotator.open(5))
    ask("backup", db.path, "--restore", 1)
    app.wait(lambda: annotator.cursor.talk.id == 1)


def test_an_export_replaces_nothing_unasked(run, ask, db, tmp_path):
    export = "export", db.path, "out", "--lang", "en"
    ask(*export)
    # The same again loses nothing.
    ask(*export)
    curating.accept_pair(db, pair_of(db, 2))
    before = tree(tmp_path)
    assert "--overwrite" in run(*export).err
    assert "--overwrite" in run("export", db.path, "en.txt", "--format", "tmx").err
    assert "--overwrite" in run("adjudicate", db.path, "--agenda", "en.txt").err
    assert tree(tmp_path) == before
    assert ask(*export, "--overwrite")["sentences"] == 2


def test_no_export_replaces_a_project(run, ask, write, db):
    ask("import", "other", write("a.conllu", tok("*So we left")), "--lang", "en")
    assert "is a project" in run("export", db.path, "other", "--format", "tmx", "--overwrite").err
    assert ask("stats", "other")["relations"] == 1


def test_a_stopped_export_leaves_no_file(db, tmp_path):
    def stop(stage, done, total):
        if done:
            raise KeyboardInterrupt

    before = sorted(tmp_path.iterdir())
    with discotool.Project(db.path) as project, pytest.raises(KeyboardInterrupt):
        project.export(tmp_path / "out", format="pdtb", lang="en", progress=stop)
    assert sorted(tmp_path.iterdir()) == before


def test_the_window_asks_before_it_replaces(app, no_network, write, db):
    mine = write("p-disrpt/tur.pdtb.p_train.tok", "mine")
    app.open(db.path).keys("Ctrl+E")
    app.press(app.dialog, "Export")
    app.wait(lambda: "would replace" in app.window.notice.text)
    assert mine.read_text() == "mine"
    app.press(app.window.notice, "Replace")
    app.wait(lambda: "Wrote" in app.window.notice.text)
    assert "yani" in mine.read_text()


def test_an_unexpected_error_shows_a_log_to_copy_and_the_work_is_there(app, no_network, db, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: app.window.fail(error))
    app.open(db.path).keys("Return")
    app.window.tasks.start("Failing", lambda _: 1 / 0, print, app.window.notice.fail)
    app.wait(lambda: app.dialog)
    app.press(app.dialog, "Copy the log")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert QApplication.clipboard().text() in faults.log_path().read_text(encoding="utf-8")
    app.press(app.dialog, "Carry on")
    app.activate()
    app.keys("Return")
    assert [pair.status for pair in all_pairs(db)[:4]] == [*["reviewed"] * 3, "unseen"]


def test_an_unexpected_error_in_a_command_is_one_paragraph_and_a_log(monkeypatch, capsys):
    monkeypatch.setitem(commands.COMMANDS, "stats", lambda *_: {}["odd key"])
    assert main(["stats", "p"]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert "KeyError: 'odd key'" in faults.log_path().read_text(encoding="utf-8")
