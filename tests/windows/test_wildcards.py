"""Windows's shells expand no wildcards, so discotool does, in the paths that it reads."""

import sys

import pytest
from helpers import query, tok


def imported():
    return [name for (name,) in query("p.discotool", "SELECT name FROM documents ORDER BY id")]


@pytest.fixture
def texts(write):
    for number, name in enumerate(["b.txt", "Z.TXT", "a[1].txt", "a1.txt", "~$b.txt", "c.srt"]):
        write(f"texts [new]/{name}", f"This is text {number}.")


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("texts [new]/*.txt", ["Z", "a1", "a[1]", "b"]),
        ("t*/?.txt", ["Z", "b"]),
        ("*/a[1].txt", ["a[1]"]),
        ("texts [new]/a[1]*", ["a[1]"]),
        ("texts [new]/a[1].txt", ["a[1]"]),
    ],
)
def test_an_import_takes_the_matches_in_order(as_on_windows, texts, ask, tmp_path, pattern, names):
    ask("import", "p.discotool", tmp_path / pattern, "--lang", "en")
    assert imported() == names


def test_no_match_is_said_before_anything_is_done(as_on_windows, texts, run, tmp_path):
    outcome = run("import", "p.discotool", "*/b.txt", "*.docx", "--lang", "en")
    assert (outcome.status, outcome.err) == (1, "discotool: No file or folder matches *.docx.\n")
    assert not (tmp_path / "p.discotool").exists()


def test_an_argument_for_one_file_takes_only_one_match(as_on_windows, ask, run, write):
    ask("import", "p.discotool", write("a.tok", tok("*So we left")), "--lang", "en")
    assert ask("stats", "*.discotool")["relations"] == 1
    for name in ("Ana", "Ben"):
        ask("handout", "p.discotool", f"for-{name}.discotool", "--documents", "d", "--annotator", name)
    assert "matches for-Ana.discotool, for-Ben.discotool. Name one" in run("stats", "for-*").err
    assert run("merge", "p.discotool", "for-*.discotool").status == 0


def test_search_text_and_outputs_are_never_expanded(as_on_windows, ask, run, write):
    ask("import", "p.discotool", write("a.tok", tok("Gittik *çünkü geç oldu")), "--lang", "tr")
    other = write("çünkü.jsonl", "Somebody's work")
    assert [hit["text"] for hit in ask("search", "p.discotool", "çünkü*")["hits"]] == ["çünkü"]
    outcome = run("export", "p.discotool", "çünkü*", "--format", "jsonl", "--overwrite")
    assert "Windows does not allow the name “çünkü*”" in outcome.err
    assert other.read_bytes() == b"Somebody's work"


@pytest.mark.skipif(sys.platform == "win32", reason="no name has a * there")
def test_elsewhere_a_star_is_part_of_a_name(ask, write):
    write("ab.txt", "We stayed.")
    ask("import", "p.discotool", write("a*.txt", "We left."), "--lang", "en")
    assert imported() == ["a*"]
