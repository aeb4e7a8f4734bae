"""A file that another program has open is named in a message that says to close it, and nothing is lost."""

import errno
import io
import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import tok, tree

import discotool
from discotool.corpus.disk import sharing
from discotool.corpus.disk.paths import plain


@contextmanager
def held_on_windows(path, readable):
    import _winapi

    share_read = 1
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(str(path), access, share_read * readable, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@contextmanager
def held_by_imitation(path, readable):
    """The errors that Windows gives for such a file."""

    def is_it(name):
        return not isinstance(name, int) and Path(name).absolute() == path

    def refusing(function, number_of_paths):
        def call(*arguments, **options):
            names = arguments[:number_of_paths]
            if not any(map(is_it, names)):
                return function(*arguments, **options)
            error = PermissionError(errno.EACCES, "Access is denied", os.fspath(names[0]))
            if names[1:]:
                error.filename2 = os.fspath(names[1])
                error.winerror = 5
            raise error

        return call

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sharing, "_clashes", lambda name, *_: is_it(name))
        patch.setattr(os, "replace", refusing(os.replace, 2))
        patch.setattr(os, "unlink", refusing(os.unlink, 1))
        if not readable:
            patch.setattr(io, "open", refusing(io.open, 1))
            patch.setattr("builtins.open", io.open)
        yield


def held(name, *, readable=False):
    """Excel lets others read the workbook that it has open. Some programs do not."""
    hold = held_on_windows if sys.platform == "win32" else held_by_imitation
    return hold(Path(name).absolute(), readable)


def says_to_close(message, name):
    is_plain = plain(message) == message and "\\\\?\\" not in message
    return is_plain and f"{Path(name)} is open in another program. Close it there" in message


@pytest.fixture(autouse=True)
def project(ask, write, monkeypatch):
    monkeypatch.setattr(sharing, "PAUSES_SECONDS", (0,))
    for split in ("train", "dev"):
        ask("import", "p", write(f"{split}.tok", tok(f"*So {split}", name=split)), "--lang", "en")


@pytest.mark.parametrize("readable", [True, False])
@pytest.mark.parametrize(
    ("output", "format", "name"),
    [
        ("out/a.xlsx", "xlsx", "out/a.xlsx"),
        ("out", "disrpt", "out/eng.pdtb.p_train.tok"),
        # This one would be deleted.
        ("out", "disrpt", "out/eng.pdtb.p_dev.rels"),
    ],
)
def test_an_export_leaves_the_earlier_one_whole(ask, run, output, format, name, readable):
    command = "export", "p", output, "--format", format, "--overwrite"
    ask(*command)
    before = tree(Path("out"))
    ask("documents", "p", "dev", "--remove")
    ask("documents", "p", "train", "--rename", "talk")
    with held(name, readable=readable):
        outcome = run(*command)
    assert outcome.status == 1 and says_to_close(outcome.err, name), outcome.err
    assert tree(Path("out")) == before
    ask(*command)
    assert tree(Path("out")) != before


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.xlsx", "import p a.xlsx --lang en,tr"),
        ("a.docx", "import p a.docx --lang en"),
        ("a.zip", "import p a.zip --lang en"),
        ("a.txt", "import p a.txt --lang en"),
        ("in/a.json", "import p in --lang en"),
        ("a.xml", "lexicon p --lang en --read a.xml"),
        ("a.zip", "model p --import a.zip"),
        ("other", "merge p other"),
        ("p", "stats p"),
        ("p", "backup p --restore 1"),
    ],
)
def test_a_command_names_the_file_that_it_cannot_read(ask, run, write, name, command):
    write("in/b.txt", "We left.")
    ask("backup", "p")
    if name != "p":
        write(name, "Never read")
    before = ask("stats", "p")
    with held(name):
        outcome = run(*command.split())
    assert outcome.status == 1 and says_to_close(outcome.err, name), outcome.err
    assert ask("stats", "p") == before


def test_an_open_workbook_among_texts_does_not_stop_their_import(ask, write):
    write("in/b.txt", "We left.")
    with held(write("in/notes.xlsx", "Never read")):
        assert ask("import", "p", "in", "--lang", "en")["documents"] == 1


def test_a_program_gets_the_same_message(write):
    write("other", "Never read")
    with discotool.Project("p") as project, held("other"), pytest.raises(discotool.DiscotoolError) as refusal:
        project.merge("other")
    assert says_to_close(str(refusal.value), "other")


def test_the_window_says_it_too(app, no_network, ask, tmp_path):
    ask("export", "p", "p-disrpt")
    ask("documents", "p", "train", "--rename", "talk")
    name = tmp_path / "p-disrpt" / "eng.pdtb.p_train.tok"
    notice = app.open(tmp_path / "p").window.notice
    with held(name, readable=True):
        app.keys("Ctrl+E")
        app.press(app.dialog, "Export")
        app.wait(lambda: "would replace" in notice.text)
        app.press(notice, "Replace")
        if app.dialog:
            app.press(app.dialog, "Replace")
        app.settle()
    assert says_to_close(notice.text, name), notice.text


def test_a_program_that_only_looks_at_a_file_is_waited_for(ask, monkeypatch):
    command = "export", "p", "a.jsonl", "--format", "jsonl", "--overwrite"
    ask(*command)
    ask("documents", "p", "train", "--rename", "talk")
    holder = held("a.jsonl", readable=True)
    holder.__enter__()
    monkeypatch.setattr(time, "sleep", lambda _: holder.__exit__(None, None, None))
    ask(*command)
    assert b"talk" in Path("a.jsonl").read_bytes()


def test_a_missing_permission_is_not_blamed_on_a_program():
    error = PermissionError(errno.EACCES, "Access is denied", "train.tok")
    assert str(sharing.explained(error)) == "train.tok cannot be used: Access is denied."


def test_replaced_files_that_were_read_only_leave_nothing_behind(ask):
    ask("export", "p", "out")
    names = set(tree(Path("out")))
    ask("documents", "p", "train", "--rename", "talk")
    for name in names:
        Path("out", name).chmod(0o444)
    ask("export", "p", "out", "--overwrite")
    assert set(tree(Path("out"))) == names
