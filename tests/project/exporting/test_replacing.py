"""An export takes the place of an earlier one whole or not at all, and can be read back."""

import csv
import json
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import RESULT, Script, all_pairs, parallel_project, record, tok, tree
from openpyxl import load_workbook
from team_helpers import AND, TEXT, annotate, change

from discotool.corpus.errors import Exists
from discotool.project import exporting
from discotool.project.file.opening import get_setting, open_project, set_setting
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


def test_a_changed_file_stays_in_a_folder_that_was_renamed(splits, ask, write):
    Path("out").rename("moved")
    write("moved/eng.pdtb.p_dev.tok", "Mended by hand")
    ask("export", "p", "moved", "--overwrite")
    assert [name for name in tree(Path("moved")) if "dev" in name] == ["eng.pdtb.p_dev.tok"]


def test_nothing_goes_from_a_copy_of_the_folder(splits, ask):
    shutil.copytree("out", "archive")
    warnings = ask("export", "p", "archive", "--overwrite")["warnings"]
    assert tree(Path("archive")).keys() == splits.keys()
    assert "eng.pdtb.p_dev.conllu" in warnings[-1] and "not part of this export" in warnings[-1]


def test_a_file_that_only_has_the_name_of_an_export_stays(splits, ask, write):
    theirs = write("new/eng.pdtb.p_test.tok", "A colleague's test set")
    assert theirs.name in ask("export", "p", "new", "--overwrite")["warnings"][-1]
    assert theirs.exists()


def test_every_file_is_named_before_it_goes_and_afterwards(splits, ask, run):
    refused = run("export", "p", "out").err
    report = ask("export", "p", "out", "--overwrite")
    gone = sorted(splits.keys() - tree(Path("out")).keys())
    assert len(gone) == 3 and all(name in refused.partition("To be deleted")[2] for name in gone)
    assert all(name in report["warnings"][-1] for name in gone)
    assert report["removed"] == [str(Path("out", name)) for name in gone]


def test_consent_covers_only_the_files_that_were_named(splits):
    with closing(open_project(Path("p"))) as db:
        request = exporting.ExportRequest(output=Path("out"))
        with pytest.raises(Exists) as refusal:
            exporting.export(db, request)
        named = frozenset([*refusal.value.replaced, *refusal.value.deleted])
        with pytest.raises(Exists):
            exporting.export(db, replace(request, overwrite=True, agreed=named - {refusal.value.deleted[0]}))
        assert tree(Path("out")) == splits
        assert exporting.export(db, replace(request, overwrite=True, agreed=named)).figures["removed"]


@pytest.fixture
def source(ask, write):
    for name in ("a", "b"):
        write(f"source/raw/01/{name}.txt", f"It rained, so {name} left.")
        write(f"source/ann/01/{name}.txt", record("Explicit", "11..13", RESULT) + "\n")
    ask("import", "p", "source", "--lang", "en")
    return tree(Path("source"))


def as_the_last_release_recorded():
    with closing(open_project(Path("p"))) as db:
        keys = "kind", "split", "folder", "files"
        set_setting(db, "exports", [{key: made[key] for key in keys} for made in get_setting(db, "exports")])


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("first", ["out", "source"])
def test_the_files_that_a_project_was_imported_from_stay(source, ask, first, is_old):
    ask("export", "p", first, "--format", "pdtb")
    if is_old:
        as_the_last_release_recorded()
    ask("documents", "p", "b", "--remove")
    ask("export", "p", "source", "--format", "pdtb", "--overwrite")
    assert tree(Path("source")).items() >= source.items()


def test_the_same_files_put_in_the_place_of_an_export_stay(source, ask):
    ask("export", "p", "out", "--format", "pdtb")
    shutil.rmtree("out")
    Path("source").rename("out")
    ask("documents", "p", "b", "--remove")
    ask("export", "p", "out", "--format", "pdtb", "--overwrite")
    assert tree(Path("out")).items() >= source.items()


def test_a_file_that_several_exports_left_alone_still_goes(source, ask):
    for _ in range(3):
        ask("export", "p", "out", "--format", "pdtb")
    ask("documents", "p", "b", "--remove")
    ask("export", "p", "out", "--format", "pdtb", "--overwrite")
    assert [path.name for path in Path("out").glob("*/01/*")] == ["a.txt"] * 2


def test_an_empty_file_is_named_too(ask, run, write):
    for name in ("a", "b"):
        ask("import", "p", write(f"{name}.txt", f"It rained on {name}."), "--lang", "en")
    ask("export", "p", "out", "--format", "pdtb")
    ask("documents", "p", "b", "--remove")
    Path("out/raw/train/b.txt").unlink()
    assert str(Path("out/ann/train/b.txt")) in run("export", "p", "out", "--format", "pdtb").err
    assert Path("out/ann/train/b.txt").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
@pytest.mark.parametrize("target", ["empty.txt", "absent.txt"])
def test_a_link_is_never_replaced(source, run, write, target):
    write("empty.txt", "")
    Path("link.jsonl").symlink_to(target)
    assert "a link" in run("export", "p", "link.jsonl", "--format", "jsonl", "--overwrite").err


@pytest.fixture
def two_languages(ask, write):
    for tag in ("en", "tr"):
        for split in ("train", "dev"):
            name = f"{tag}_{split}"
            ask("import", "p", write(f"{name}.conllu", tok(f"*So {tag} {split}", name=name)), "--lang", tag)


def released(ask, *options):
    report = ask("export", "p", "out", "--format", "release", "--overwrite", *options)
    return tree(Path("out")), report["warnings"]


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    ("first", "second"),
    [(("--lang", "en"), ("--lang", "tr")), ((), ("--lang", "tr")), ((), ("--split", "dev"))],
)
def test_a_release_keeps_the_files_of_another_language_or_split(two_languages, ask, first, second, is_old):
    before = released(ask, *first)[0]
    if is_old:
        as_the_last_release_recorded()
    after, warnings = released(ask, *second)
    assert after.keys() >= before.keys()
    assert "card and the checksums do not cover" in warnings[-1]


@pytest.mark.parametrize("is_old", [False, True])
def test_a_release_removes_what_is_outdated_in_its_own_languages(two_languages, ask, is_old):
    released(ask)
    if is_old:
        as_the_last_release_recorded()
    ask("documents", "p", "en_dev", "tr_dev", "--split", "train")
    in_dev = [name for name in released(ask, "--lang", "tr")[0] if "dev." in name and "/train/" not in name]
    assert {"data/en/dev.jsonl", "jsonl/dev.jsonl", "disrpt/eng.pdtb.p_dev.tok"} < set(in_dev)
    assert not any("/tr/" in name or "/tur." in name for name in in_dev)
    assert not [name for name in released(ask)[0] if "dev." in name and "/train/" not in name]


def test_two_varieties_of_a_language_do_not_replace_each_other_in_a_release(ask, write):
    for tag, word in (("pt-PT", "comboio"), ("pt-BR", "trem")):
        ask("import", "p", write(f"{tag}.conllu", tok(f"*Mas o {word}", name=tag)), "--lang", tag)
    tokens = b"".join(data for name, data in released(ask)[0].items() if name.endswith(".tok"))
    assert b"comboio" in tokens and b"trem" in tokens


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


def test_taking_back_an_interrupted_export_spares_what_was_changed_since(
    source, ask, run, write, monkeypatch
):
    ask("export", "p", "out", "--format", "pdtb")
    write("out/raw/01/a.txt", "To be replaced")
    ask("import", "p", write("c.txt", "It snowed."), "--lang", "en")
    real = Path.unlink

    def stuck(path, **options):
        if path.name == ".plan":
            raise PermissionError(13, "Another program has it open")
        real(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", stuck)
        assert run("export", "p", "out", "--format", "pdtb", "--overwrite").status == 1
    edited = [write(f"out/{name}", "An hour of work") for name in ("raw/01/a.txt", "ann/train/c.txt")]
    assert run("export", "p", "out", "--format", "pdtb").status == 1
    assert [path.exists() and path.read_text() for path in edited] == ["An hour of work"] * 2
    assert not Path("out/raw/train/c.txt").exists()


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
