"""An export takes the place of an earlier one whole or not at all, and can be read back."""

import csv
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import RESULT, Script, all_pairs, parallel_project, tok, tree
from openpyxl import load_workbook
from team_helpers import AND, TEXT, annotate, change

from discotool.project.pairs import curating


@pytest.fixture
def splits(ask, write):
    for split in ("train", "dev"):
        ask("import", "p", write(f"{split}.conllu", tok(f"*So {split} left", name=split)), "--lang", "en")
    ask("export", "p", "out")
    write("out/mine.txt", "My own notes")
    ask("documents", "p", "dev", "--split", "train")
    return tree(Path("out"))


def test_an_emptied_split_goes_and_other_files_stay(splits, ask, run, write):
    assert "--overwrite" in run("export", "p", "out").err and tree(Path("out")) == splits
    Path("out").rename("moved")
    assert "Removed 3 files" in ask("export", "p", "moved", "--overwrite")["warnings"][-1]
    assert sorted(tree(Path("moved"))) == [
        *(f"eng.pdtb.p_train.{s}" for s in ("conllu", "rels", "tok")),
        "mine.txt",
    ]


def test_a_stale_file_that_was_changed_by_hand_stays(splits, ask, write):
    write("out/eng.pdtb.p_dev.tok", "Mended by hand")
    assert "has been changed, so it stays" in ask("export", "p", "out", "--overwrite")["warnings"][-2]
    assert [name for name in tree(Path("out")) if "dev" in name] == ["eng.pdtb.p_dev.tok"]


def test_another_language_or_split_in_the_same_folder_replaces_nothing(ask, write):
    for tag, split in (("en", "train"), ("en", "dev"), ("tr", "dev")):
        ask("import", "p", write(f"{tag}_{split}.conllu", tok(f"*So {tag} {split}")), "--lang", tag)
        ask("export", "p", "out", "--lang", tag, "--split", split, "--overwrite")
    assert len(tree(Path("out"))) == 9


@pytest.mark.parametrize("format", ["pdtb", "release"])
def test_a_deleted_note_goes(ask, write, format):
    ask("import", "p", write("talk.txt", TEXT), "--lang", "en")
    annotate("p", AND)
    for note in ("SECRET", ""):
        change("p", AND, note=note)
        ask("export", "p", "out", "--format", format, "--notes", "--overwrite")
        assert any(b"SECRET" in data for data in tree(Path("out")).values()) == bool(note)
    assert not list(Path("out").rglob("comment"))


def test_an_export_that_fails_at_any_file_leaves_the_earlier_one_whole(splits, run, monkeypatch):
    real, left = Path.replace, 0

    def failing(source, target):
        nonlocal left
        if (left := left - 1) == 0:
            raise PermissionError(13, "Another program has it open")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    for moves in range(1, 30):
        left = moves
        if run("export", "p", "out", "--overwrite").status == 0:
            break
        assert tree(Path("out")) == splits
    assert moves > 6 and len(tree(Path("out"))) == 4


@pytest.mark.slow
def test_an_export_that_was_killed_is_taken_back_by_the_next(splits, run):
    program = (
        "import os, pathlib, discotool\n"
        "real, moves = pathlib.Path.replace, iter(range(5))\n"
        "pathlib.Path.replace = lambda *both: real(*both) if next(moves, None) is not None else os._exit(9)\n"
        "discotool.Project('p').export('out', overwrite=True)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert "--overwrite" in run("export", "p", "out").err
    assert {name: data for name, data in tree(Path("out")).items() if not name.startswith(".")} == splits


def test_every_export_of_odd_characters_can_be_read_back(ask, tmp_path):
    odd = 'a\ufffeb \uffff \x01 \x7f c\ufdd0 \U0001fffe _x000D_ &amp; ]]> " \\u0041 |'
    with parallel_project(
        tmp_path, f"{odd} so we left\n", f"yani {odd}\n", Script({"so": RESULT}, {"so": "yani"}), force=True
    ) as db:
        pair = all_pairs(db)[0]
        curating.accept_pair(db, pair)
        pair = all_pairs(db)[0]
        curating.set_note(db, pair, pair.sides[0].accepted[0], f"{odd}\x00\x0b\u2028\r\n")
    for name, kind in {
        "a.xlsx": "xlsx",
        "b.xlsx": "bilingual",
        "c.csv": "bilingual",
        "d.tmx": "tmx",
        "e.jsonl": "jsonl",
    }.items():
        ask("export", "p.discotool", name, "--format", kind, "--lang", "en")
    for name in ("a.xlsx", "b.xlsx"):
        assert any("so we left" in str(cell) for row in load_workbook(name).active.values for cell in row)
    with Path("c.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["Source sentence"] for row in csv.DictReader(file)] == [f"{odd} so we left"]
    assert len(list(ElementTree.parse("d.tmx").iter("seg"))) == 2
    assert odd in json.loads(Path("e.jsonl").read_text(encoding="utf-8").splitlines()[1])["text"]
    for kind in ("disrpt", "pdtb", "release"):
        ask("export", "p.discotool", kind, "--format", kind, "--lang", "en", "--notes")
        assert ask("import", f"{kind}.discotool", kind, "--lang", "en", "--force")["relations"] == 1
