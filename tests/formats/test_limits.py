"""Past a limit comes a refusal that names the file, and nothing is imported."""

import gzip
import io
import sqlite3
import zipfile
from contextlib import closing

import pytest
from helpers import record, tree

from discotool.formats.tables.sheet_writer import write_workbook

LAUGHS = '<!DOCTYPE tmx [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;">]>'
TMX = '<tmx><body><tu><tuv lang="en"><seg>{}</seg></tuv><tuv lang="tr"><seg>b</seg></tuv></tu></body></tmx>'


def altered_workbook(change):
    original = io.BytesIO()
    write_workbook(original, {"a": [("en", "tr"), ("So.", "Yani.")]})
    data = io.BytesIO()
    with (
        zipfile.ZipFile(original) as whole,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in whole.namelist():
            copy.writestr(name, change(whole.read(name)) if "sheet1" in name else whole.read(name))
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv.gz", lambda: gzip.compress(b"\n" * 30_000_000, 6), "unpacks to more than 20 MB"),
        ("a.xlsx", lambda: altered_workbook(lambda xml: xml + b" " * 30_000_000), "unpacks to more than"),
        ("a.xlsx", lambda: altered_workbook(lambda xml: xml.replace(b'r="2"', b'r="2000000000"')), "rows"),
        ("a.xlsx", lambda: altered_workbook(lambda xml: LAUGHS.encode() + xml), "damaged"),
        ("a.tsv", lambda: "a\tb\n" + "x" * 1_100_000, "line 2 is longer than the limit of 1,000,000"),
        ("a.tsv", lambda: "en\ttr\na\tb\nc\t" + "x " * 11_000, "line 3 is longer than the limit of 20,000"),
        ("a.tmx", lambda: LAUGHS + TMX.format("&b;"), "declares XML entities"),
        ("a.tmx", lambda: TMX.format("<hi>" * 5000 + "</hi>" * 5000), "cannot be read as TMX"),
    ],
)
def test_parallel_text_past_a_limit_is_refused(run, write, tmp_path, name, content, message):
    outcome = run("import", "p.discotool", write(name, content()), "--lang", "en,tr")
    assert (outcome.status, name in outcome.err, message in outcome.err) == (1, True, True), outcome.err
    assert not (tmp_path / "p.discotool").exists()


def test_a_text_too_long_for_one_document_is_refused(run, write):
    outcome = run("import", "p.discotool", write("a.txt", "So.\n" * 3_000_000), "--lang", "en")
    assert "a.txt has 12 MB, and the limit for such a file is 10 MB" in outcome.err


def test_a_tmx_with_the_usual_doctype_is_read(ask, write):
    path = write("a.tmx", '<!DOCTYPE tmx SYSTEM "tmx14.dtd">' + TMX.format("a &amp; b"))
    assert ask("import", "p.discotool", path, "--lang", "en,tr")["pairs"] == 1


@pytest.mark.parametrize("path", ["raw/../../../outside.txt", "raw/..\\..\\..\\outside.txt"])
def test_a_path_in_a_project_from_elsewhere_cannot_lead_outside_the_folder(run, ask, write, tmp_path, path):
    write("in/raw/a.txt", "So we left.")
    write("in/ann/a.txt", record("Explicit", "0..2"))
    ask("import", "p.discotool", "in", "--lang", "en")
    with closing(sqlite3.connect(tmp_path / "p.discotool")) as db, db:
        db.execute("UPDATE source_files SET path = ? WHERE path = 'raw/a.txt'", [path])
    before = tree(tmp_path)
    assert "would lie outside" in run("export", "p.discotool", "a/b/out", "--format", "pdtb").err
    assert tree(tmp_path) == before


def test_document_names_become_file_names_that_every_system_allows(ask, write, tmp_path):
    write("ids", "CON\n" + "长" * 200)
    table = write("a.tsv", "en\ttr\nSo.\tYani.\nBut.\tAma.")
    ask("import", "p.discotool", table, "--lang", "en,tr", "--documents", "ids")
    ask("export", "p.discotool", "out", "--format", "pdtb", "--lang", "en")
    assert sorted(tree(tmp_path / "out/raw/train")) == ["_CON.txt", "长" * 60 + ".txt"]
