"""A power cut keeps only what was synced, so these tests watch what is synced and when."""

import os
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers import lesson, tiny_bert, tok

from discotool.project.file.opening import open_project

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="watches os.fsync on files and folders")

EXTRA = 3


class Disk:
    """What each file and folder held when it was last synced."""

    def __init__(self, root):
        self._root, self._sizes, self._entries = root, {}, {}

    def sync(self, descriptor):
        about = os.fstat(descriptor)
        if stat.S_ISDIR(about.st_mode):
            self._entries[about.st_ino] = {entry.name: entry.inode() for entry in os.scandir(descriptor)}
        else:
            self._sizes[about.st_ino] = about.st_size

    def keeps(self, file):
        """Whether its content is synced, and so is every name on the way to it."""
        path = self._root / file
        way = [one for one in (path, *path.parents) if self._root in one.parents]
        return self._sizes.get(path.stat().st_ino) == path.stat().st_size and all(map(self.lists, way))

    def lists(self, path):
        return self._entries.get(path.parent.stat().st_ino, {}).get(path.name) == path.stat().st_ino

    def has_forgotten(self, path):
        return path.name not in self._entries.get(path.parent.stat().st_ino, [path.name])


@pytest.fixture
def disk(ask, write, tmp_path, monkeypatch):
    ask("import", "p.discotool", write("a.conllu", tok("*So we left")), "--lang", "en")
    watched = Disk(tmp_path)
    monkeypatch.setattr(os, "fsync", watched.sync)
    return watched


def sync_settings(execute):
    return [execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]


def test_a_project_syncs_its_folder_at_each_commit_and_flushes_a_macs_drive(tmp_path):
    with closing(open_project(tmp_path / "p.discotool", create=True)) as db, db.store.read() as connection:
        assert sync_settings(connection.exec_driver_sql) == [EXTRA, 1]


def test_a_restore_is_committed_as_safely_as_an_edit(ask, disk, monkeypatch):
    settings, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def backup(self, target, **options):
            if target.execute("PRAGMA database_list").fetchone()[2].endswith("p.discotool"):
                settings.append(sync_settings(target.execute))
            super().backup(target, **options)

    ask("backup", "p.discotool")
    monkeypatch.setattr(sqlite3, "connect", lambda *given, **more: connect(*given, **more, factory=Watched))
    (replaced,) = ask("backup", "p.discotool", "--restore", 1)["files"]
    assert (settings, disk.keeps(replaced)) == ([[EXTRA, 1]], True)


def test_a_damaged_project_is_safely_set_aside_by_a_restore(ask, write, disk):
    ask("backup", "p.discotool")
    write("p.discotool", "junk" * 300)
    (replaced,) = ask("backup", "p.discotool", "--restore", 1)["files"]
    assert disk.lists(Path(replaced))


@pytest.mark.parametrize(
    "command",
    [
        "backup p.discotool",
        "handout p.discotool b.discotool --annotator B",
        "handout p.discotool new/deep/b.discotool --annotator B",
        "export p.discotool out.jsonl --format jsonl",
        "export p.discotool . --format pdtb",
        "export p.discotool new/deep --format pdtb",
    ],
)
def test_what_a_command_has_written_is_on_the_disk_when_it_ends(ask, disk, tmp_path, command):
    before = set(tmp_path.rglob("*"))
    ask(*command.split())
    written = [path for path in tmp_path.rglob("*") if path.is_file() and path not in before]
    assert written
    assert [path for path in written if not disk.keeps(path)] == []


def test_a_fine_tuned_model_is_on_the_disk_once_trained_or_imported(encoder, ask, write, disk, tmp_path):
    ask("import", "p.discotool", write("b.conllu", lesson()), "--lang", "en")
    ask(
        "train",
        "p.discotool",
        "--lang",
        "en",
        "--full",
        "--base",
        tiny_bert(tmp_path / "tiny"),
        "--epochs",
        1,
    )
    ask("model", "p.discotool", "--version", 1, "--export", "m.zip")
    ask("model", "p.discotool", "--import", "m.zip")
    assert len(list(tmp_path.glob("p.models/*/model.safetensors"))) == 2
    assert all(map(disk.keeps, tmp_path.glob("p.models/*/*")))


def test_an_export_that_replaces_another_is_on_the_disk_without_the_stale_files(ask, write, disk, tmp_path):
    ask("export", "p.discotool", "out", "--format", "pdtb")
    ask("import", "p.discotool", write("b.conllu", tok("*But we came", name="e")), "--lang", "en")
    ask("documents", "p.discotool", "d", "--remove")
    before = {path for path in (tmp_path / "out").rglob("*") if path.is_file()}
    ask("export", "p.discotool", "out", "--format", "pdtb", "--overwrite")
    after = {path for path in (tmp_path / "out").rglob("*") if path.is_file()}
    assert before - after and after - before
    assert all(map(disk.keeps, after - before))
    assert all(map(disk.has_forgotten, before - after))


def test_a_replacing_export_can_be_taken_back_until_all_of_it_is_on_the_disk(
    ask, disk, tmp_path, monkeypatch
):
    ask("export", "p.discotool", "out", "--format", "pdtb")
    ask("documents", "p.discotool", "d", "--rename", "e")
    out, moves, ends, move, unlink = tmp_path / "out", [], [], Path.replace, Path.unlink

    def moving(source, target):
        moves.extend(map(disk.keeps, out.glob(".*/.plan")))
        return move(source, target)

    def unlinking(path, **options):
        if path.name == ".plan":
            ends.extend(map(disk.keeps, out.glob("[ra]*/*/*")))
        unlink(path, **options)

    monkeypatch.setattr(Path, "replace", moving)
    monkeypatch.setattr(Path, "unlink", unlinking)
    ask("export", "p.discotool", "out", "--format", "pdtb", "--overwrite")
    assert (moves, ends) == ([True] * 6, [True] * 2)
