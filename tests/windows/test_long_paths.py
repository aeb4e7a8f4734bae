"""Unless long paths are enabled, Windows refuses a path of 260 characters that is not in the extended form.

Linux and Wine refuse none, so these tests check the paths that are handed to the system.
"""

import os
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from helpers import record, tok

import discotool
from discotool.corpus.disk import paths
from discotool.corpus.disk.paths import LongPath

# That of a folder, which must leave room for a short name.
LIMIT = 248
# The events of Python's audit, and how many of their arguments are paths.
EVENTS = {"os.rename": 2, "os.link": 2} | dict.fromkeys(
    ["open", "os.listdir", "os.scandir", "os.mkdir", "os.rmdir", "os.remove", "os.chmod", "sqlite3.connect"],
    1,
)
# Linux takes two slashes for one, so they can stand in for Windows's prefix.
PREFIX = "\\\\?\\" if sys.platform == "win32" else "//"
LONG_NAME = "A talk with a very long title " * 5 + "and an end"

watchers = []


def audit(event, arguments):
    if watchers and event in EVENTS:
        for path in arguments[: EVENTS[event]]:
            watchers[0](path)


@pytest.fixture(scope="module")
def hook():
    """An audit hook cannot be removed, so it is added once."""
    sys.addaudithook(audit)


@pytest.fixture
def deep(hook, tmp_path, monkeypatch):
    """A folder past the limit. The test fails where the system is handed a long path in the plain form."""
    if sys.platform != "win32":
        monkeypatch.setattr(LongPath, "__fspath__", lambda path: "/" + str(path.absolute()))
        monkeypatch.setattr(paths, "plain", lambda path: path.replace("//", "/"))
        # It asks about each folder on the way, while Windows is asked once.
        monkeypatch.setattr(os.path, "realpath", lambda path, strict=False: os.path.normpath(path))

    def check(path):
        if isinstance(path, str | os.PathLike) and not (handed := os.fspath(path)).startswith(PREFIX):
            assert len(os.path.join(os.getcwd(), handed)) < LIMIT, handed  # noqa: PTH109, PTH118

    def stat(path, *, real=os.stat, **options):
        check(path)
        return real(path, **options)

    folder = LongPath(tmp_path, *["a folder with a long name " * 3 + "ı"] * 3)
    folder.mkdir(parents=True)
    monkeypatch.setattr(os, "stat", stat)
    watchers.append(check)
    yield folder
    watchers.clear()


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize(
    ("path", "handed"),
    [
        (r"C:\corpus\old\..\a.txt  ", r"\\?\C:\corpus\a.txt  "),
        (r"\\server\share\corpus\p.discotool", r"\\?\UNC\server\share\corpus\p.discotool"),
        (r"\\?\C:\corpus", r"\\?\C:\corpus"),
        ("C:\\", "\\\\?\\C:\\"),
    ],
)
def test_the_extended_form_of_drives_and_shares(path, handed):
    assert paths.extended(path) == handed
    assert paths.extended(paths.plain(handed)) == handed and "?" not in paths.plain(handed)


def test_a_project_lives_in_a_deep_folder(deep, ask, run):
    project = deep / "p.discotool"
    ask("import", project, put(deep / "a.tok", tok("*So we left")), "--lang", "en")
    (backup,) = ask("backup", project)["files"]
    assert backup.startswith(str(deep / "p.backups"))
    ask("backup", project, "--restore", 1)
    ask("assign", project, deep / "team", "--annotators", "Ana")
    ask("merge", project, *(deep / "team").iterdir())
    ask("check", project)
    assert run("stats", deep / "q").err.startswith(f"discotool: There is no project at {deep / 'q'}.")
    with discotool.Project(str(project)) as opened:
        assert opened.export(str(deep / "a.xlsx"), format="xlsx")["files"] == [str(deep / "a.xlsx")]


@pytest.mark.parametrize("format", ["disrpt", "pdtb", "conll16", "release"])
def test_an_export_is_written_replaced_and_read_in_a_deep_folder(deep, ask, write, format):
    ask("import", "p", write("a.tok", tok("*So we left", name=LONG_NAME)), "--lang", "en")
    for name in ("A", "B"):
        ask("documents", "p", 1, "--rename", f"{name} {LONG_NAME}")
        ask("export", "p", deep / "out", "--format", format, "--overwrite")
    assert not any(path.name.startswith((".", "A")) for path in deep.rglob("*"))
    assert ask("import", "q", deep / "out", "--lang", "en")["documents"] == 1


def test_a_short_path_may_lead_to_long_ones(deep, ask, tmp_path):
    put(deep / "raw" / "01" / f"{LONG_NAME}.txt", "So we left.")
    put(deep / "ann" / "01" / f"{LONG_NAME}.txt", record("Explicit", "0..2"))
    top = deep.relative_to(tmp_path).parts[0]
    assert ask("import", "p", top, "--lang", "en")["relations"] == 1
    with ZipFile("a.zip", "w") as archive:
        archive.writestr(f"{LONG_NAME}/{LONG_NAME}.txt", "We stayed.")
    assert ask("import", "p", "a.zip", "--lang", "en")["documents"] == 1


def test_the_window_opens_and_exports_in_a_deep_folder(app, no_network, deep, ask):
    project = deep / "p.discotool"
    ask("import", project, put(deep / "a.tok", tok("*So we left")), "--lang", "en")
    app.open(Path(project))
    app.window.close_project()
    app.window.reopen_last()
    app.keys("Ctrl+E")
    app.press(app.dialog, "Export")
    app.wait(lambda: "Wrote" in app.window.notice.text)
    assert len(list((deep / "p-disrpt").iterdir())) == 3
