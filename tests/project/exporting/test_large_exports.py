"""Exports go family by family, and divide the page where it would be too large."""

import html
import json
import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest
from helpers import REASON, RESULT, record, tree

from discotool.formats import page
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.ordered_files import OrderedFiles

LIMIT = 30_000


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(page, "LARGEST_PAGE", LIMIT)


def write_text(write, name, sentences, split="train", sense=RESULT):
    """Writes a PDTB text in which every “so” is a connective, and returns the text."""
    text = " ".join(sentences)
    signals = (f"{found.start()}..{found.end()}" for found in re.finditer(r"\bso\b", text))
    write(f"corpus/{split}/raw/{name}.txt", text)
    write(
        f"corpus/{split}/ann/{name}.txt", "\n".join(record("Explicit", signal, sense) for signal in signals)
    )
    return text


def talk(name, size):
    return [f"In {name} it rained on day {number} so we left & sang." for number in range(size)]


def reached_from(index):
    """Returns the content of every page that links lead to, and checks the size and the links of each."""
    pages = {}
    waiting = [Path(index).resolve()]
    while waiting:
        path = waiting.pop(0)
        if path in pages:
            continue
        assert path.stat().st_size <= LIMIT
        pages[path] = path.read_text(encoding="utf-8")
        for href in re.findall(r'<a [^>]*href="([^"]*)"', pages[path]):
            name, _, fragment = href.partition("#")
            target = (path.parent / unquote(name)).resolve() if name else path
            assert not fragment or f'id="{fragment}"' in target.read_text(encoding="utf-8")
            waiting.append(target)
    return pages


def shown_text(pages):
    """Returns the letters on the pages of texts, in their order."""
    numbered = sorted((int(path.stem), content) for path, content in pages.items() if path.stem.isdigit())
    stretches = re.findall(r'data-at="\d+"[^>]*>([^<]*)', "".join(content for _, content in numbered))
    return letters(html.unescape("".join(stretches)))


def letters(text):
    return "".join(text.split())


def test_a_large_page_becomes_an_index_of_pages_that_have_every_text_once(ask, write):
    texts = [write_text(write, f"talk{number}", talk(number, 8)) for number in range(8)]
    texts.append(write_text(write, "talk9", talk("the long one", 90), sense=REASON))
    ask("import", "p", "corpus", "--lang", "en")
    ask("documents", "p", 1, "--rename", '"><img src=x>')
    files = ask("export", "p", "a #1%.html", "--format", "html")["files"]
    pages = reached_from(files[0])
    assert set(pages) == {Path(name).resolve() for name in files} and len(pages) > 3
    assert shown_text(pages) == letters("".join(texts))
    assert not any("<img" in content for content in pages.values())

    index = Path(files[0]).read_text(encoding="utf-8")
    kinds = json.loads(html.unescape(re.search(r'data-kinds="([^"]*)"', index)[1]))
    counts = [entry.split(":") for entry in re.findall(r'data-counts="([^"]*)"', index)]
    assert [(kinds[int(kind)], int(count)) for kind, count in counts[:8]] == [(f"Explicit;{RESULT}", 8)] * 8
    assert sum(int(count) for kind, count in counts if kinds[int(kind)].endswith(REASON)) == 90
    assert "Explicit (154)" in index
    assert all("talk9" in line for line in index.splitlines() if ", part " in line) and ", part 2 of" in index


def test_a_sentence_that_fills_several_pages_is_divided_too(ask, write):
    text = write_text(write, "endless", ["ş" * 20_000, "it rained so we left and " * 150])
    ask("import", "p", "corpus", "--lang", "en")
    ask("export", "p", "p.html", "--format", "html")
    pages = reached_from("p.html")
    assert shown_text(pages) == letters(text)
    assert sum(content.count("<button") for content in pages.values()) == 150


def test_an_index_of_too_many_texts_leads_to_lists_of_them(ask, write):
    names = [f"{number:02}{'&' * 150}" for number in range(30)]
    texts = [write_text(write, name, talk(name[:2], 1)) for name in names]
    ask("import", "p", "corpus", "--lang", "en")
    ask("export", "p", "p.html", "--format", "html")
    pages = reached_from("p.html")
    index = Path("p.html").read_text(encoding="utf-8")
    assert "list-2.html" in index and all(html.escape(name) in index for name in (names[0], names[-1]))
    assert sum(map(int, re.findall(r'data-counts="0:(\d+)"', index))) == 30
    assert shown_text(pages) == letters("".join(texts))


@pytest.mark.parametrize(("format", "out"), [("release", "out"), ("html", "out/index.html")])
def test_pages_that_are_not_written_again_go(ask, write, format, out):
    write_text(write, "long", talk("train", 90))
    write_text(write, "short", talk("test", 2), split="test")
    ask("import", "p", "corpus", "--lang", "en")
    ask("export", "p", out, "--format", format)
    before = set(reached_from("out/index.html"))
    assert len(before) > 2
    removed = ask("export", "p", out, "--format", format, "--split", "test", "--overwrite")["removed"]
    assert {Path(name).resolve() for name in removed} == before - {Path("out/index.html").resolve()}
    assert [name for name in tree(Path("out")) if name.endswith(".html")] == ["index.html"]


def test_a_release_with_pages_names_them_and_can_be_imported(ask, write):
    write_text(write, "long", talk("train", 90))
    ask("import", "p", "corpus", "--lang", "en")
    ask("export", "p", "out", "--format", "release")
    files = tree(Path("out"))
    assert b"pages/2.html" in files["SHA256SUMS"] and b"| pages/" in files["README.md"]
    ask("import", "again", "out", "--lang", "en")
    assert ask("stats", "again") == ask("stats", "p")


def test_parts_that_come_in_any_order_are_written_in_that_of_their_keys(tmp_path):
    path = tmp_path / "out" / "a.txt"
    with AtomicWriter(path.parent, overwrite=False) as output_files:
        files = OrderedFiles(output_files)
        for key, text in (((3,), "üç\r\n"), ((1, 2), "一\n"), ((1, 1), "")):
            files.add(path, key, text, header="#\n")
        files.finish()
    assert tree(path.parent) == {"a.txt": "#\n一\nüç\r\n".encode()}


def test_the_card_counts_what_validate_finds_by_comparing_with_other_splits(ask, write):
    write_text(write, "usual", talk("train", 30))
    write_text(write, "odd", talk("test", 1), split="test", sense="Temporal.Synchronous")
    ask("import", "p", "corpus", "--lang", "en")
    found = Counter(
        problem["rule"] for problem in ask("validate", "p")["problems"] if "odd" in problem["document"]
    )
    ask("export", "p", "out", "--format", "release", "--split", "test")
    card = Path("out/README.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| (\S+) +\| warning .*\| (\d+) +\| 0 +\|", card)
    assert found["rare-sense"] == 1
    assert {rule: int(count) for rule, count in rows} == found
