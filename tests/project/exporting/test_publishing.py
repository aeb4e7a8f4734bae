"""The page, the bilingual table and the release."""

import csv
import json
import re
from dataclasses import replace
from hashlib import sha256
from html.parser import HTMLParser
from pathlib import Path

import pytest
from helpers import CONTRAST, REASON, RESULT, Script, all_pairs, mark_of, parallel_project, record, tree
from huggingface_hub import DatasetCard
from openpyxl import load_workbook
from team_helpers import AND, BUT, SANG, TEXT, annotate, rule

from discotool.formats.release.card import unfilled
from discotool.project.pairs import auditing, curating
from discotool.project.pairs.grouping import GroupedReview

SOURCE = (
    "It rained so we left <script>alert(1)</script>.\n=It hailed but we sang.\nIt snowed so we "
    "skied.\nIt froze so we skated.\nBad so bad.\n"
)
TARGET = (
    "Yağdı yani gittik.\nDolu yağdı, şarkı söyledik.\nKar yağdı yani kaydık.\nDondu böylece kaydık.\n"
    "Kötü yani kötü.\n"
)
SCRIPT = Script(
    {"so": RESULT, "yani": RESULT, "böylece": RESULT, "but": CONTRAST},
    {"so": "yani böylece", "left": "gittik", "sang": "söyledik"},
)


@pytest.fixture
def corpus(run, tmp_path):
    """Two pairs reviewed, one bulk-accepted, one unseen and one discarded."""
    with parallel_project(tmp_path, SOURCE, TARGET, SCRIPT) as db:
        for word, sense in (("so", RESULT), ("yani", REASON)):
            curating.set_sense(db, first := all_pairs(db)[0], [mark_of(first, word)], sense)
        curating.set_note(db, all_pairs(db)[0], mark_of(all_pairs(db)[0], "yani"), "SECRET")
        for number in (0, 1):
            curating.accept_pair(db, all_pairs(db)[number])
        curating.discard_pair(db, all_pairs(db)[4])
        review = GroupedReview(db)
        group = next(group for group, _ in review.groups() if "yani" in group.texts)
        review.decide(group, review.members(group))
        assert [pair.status for pair in all_pairs(db)] == [
            "reviewed",
            "reviewed",
            "bulk-accepted",
            "unseen",
            "discarded",
        ]
        yield db


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, name):
        return [own for tag, own in self.tags if tag == name]


def test_the_page_keeps_text_as_text_and_refers_to_nothing(corpus, ask):
    ask("documents", "p.discotool", 1, "--rename", '"><img src=x>', "--set", "by=</p><b>")
    assert (
        ask("export", "p.discotool", "p.html", "--format", "html", "--subset", "suggested")["relations"] == 7
    )
    page = Page("p.html")
    assert "<script>alert(1)</script>" in page.text and '"><img src=x>' in page.text and "Yağdı" in page.text
    assert (len(page.all("script")), page.all("img"), "Kötü" in page.text) == (1, [], False)
    assert [own.get("href") or own["src"] for _, own in page.tags if {"href", "src"} & set(own)] == ["data:,"]
    assert [own["data-status"] for own in page.all("p") if "data-status" in own][::2] == [
        "reviewed",
        "reviewed",
        "bulk-accepted",
        "model",
    ]
    assert [own["data-senses"] for own in page.all("button")][:2] == [RESULT, REASON]
    assert "SECRET" not in Path("p.html").read_text(encoding="utf-8")
    ask("export", "p.discotool", "notes.html", "--format", "html", "--notes")
    assert [own.get("data-note") for own in Page("notes.html").all("button")] == [
        None,
        "SECRET",
        None,
        None,
        None,
    ]


def test_the_bilingual_table_has_each_connective_with_its_counterpart(corpus, ask, run):
    ask("export", "p.discotool", "t.csv", "--format", "bilingual")
    with Path("t.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    keys = "Source connective", "Source senses", "Target connective", "Target senses", "Target status"
    assert [[row[key] for key in (*keys, "Flag")] for row in rows] == [
        ["so", RESULT, "yani", REASON, "reviewed", "agree"],
        ["but", CONTRAST, "", "", "reviewed", "unlinked"],
        ["so", RESULT, "yani", RESULT, "bulk-accepted", "agree"],
    ]
    assert (rows[1]["Source sentence"], rows[0]["Target sentence"]) == (
        "'=It hailed but we sang.",
        "Yağdı yani gittik.",
    )
    pair = all_pairs(corpus)[1]
    corpus.catch_up()
    curating.deny_counterpart(corpus, pair, mark_of(pair, "but"), None)
    ask("annotator", "p.discotool", "Somebody else")
    ask("export", "p.discotool", "t.xlsx", "--format", "bilingual", "--subset", "suggested")
    header, *cells = load_workbook("t.xlsx").active.values
    assert [row[header.index("Flag")] for row in cells] == ["agree", "no counterpart", "agree", "agree"]
    assert cells[3][header.index("Target status")] == "model"
    assert "is neither" in run("export", "p.discotool", "t.txt", "--format", "bilingual").err


def test_a_release_says_who_stands_behind_each_sentence_and_has_no_notes(corpus, ask):
    audit = auditing.draw(corpus, "bulk-accepted", "tr", 1)
    written = ask("export", "p.discotool", "out", "--format", "release", "--subset", "suggested")["files"]
    files = tree(Path("out"))
    assert sorted(files) == sorted(Path(path).relative_to("out").as_posix() for path in written)
    assert not any(b"SECRET" in data for data in files.values())
    wanted = ["reviewed", "reviewed", "bulk-accepted", "model"]
    rows = [json.loads(line) for line in files["data/tr/train.jsonl"].splitlines()]
    assert [row["status"] for row in rows] == wanted
    assert (rows[0]["tags"], rows[3]["relations"][0]["by_model"]) == (["O", "B", "O", "O"], True)
    assert re.findall(r"# status = (.*)", files["disrpt/tur.pdtb.p_train.conllu"].decode()) == wanted
    assert [one["status"] for one in json.loads(files["jsonl/train.jsonl"].splitlines()[0])["sentences"]] == [
        *wanted,
        "left out",
    ]
    sums = dict(line.split("  ")[::-1] for line in files["SHA256SUMS"].decode().splitlines())
    assert sums == {
        name: sha256(data).hexdigest()
        for name, data in files.items()
        if name not in ("README.md", "SHA256SUMS")
    }
    card = DatasetCard(files["README.md"].decode())
    assert [one["config_name"] for one in card.data["configs"]] == ["en", "tr"]
    assert [one["name"] for one in card.data["dataset_info"][0]["features"]] == list(rows[0])
    assert card.text.count("Not measured") == 3 and "The model “starter" in card.text

    corpus.catch_up()
    curating.accept_pair(corpus, all_pairs(corpus)[audit.drawn.sample[0].pair_id - 1])
    licensed = files["README.md"].decode().replace("license: unknown", "license: cc-by-4.0")
    Path("out/README.md").write_text(licensed.replace("**To be filled", "Ours. **To be"), encoding="utf-8")
    ask("export", "p.discotool", "out", "--format", "release", "--notes", "--overwrite")
    card = DatasetCard.load("out/README.md")
    assert (list(unfilled(card.content)), len(list(unfilled(files["README.md"].decode())))) == ([], 2)
    assert card.data.license == "cc-by-4.0" and "## Licence\n\nOurs." in card.text
    assert "Precision: too few to say (1 connective in 1 sentence" in Path("out/README.md").read_text(
        encoding="utf-8"
    )
    noted = {name.partition("/")[0] for name, data in tree(Path("out")).items() if b"SECRET" in data}
    assert noted == {"data", "jsonl", "pdtb", "index.html"}


def test_a_release_of_a_build_has_its_recipe(corpus, ask):
    ask(
        "export",
        "p.discotool",
        "out",
        "--format",
        "release",
        "--subset",
        "ag",
        "--lang",
        "tr",
        "--keep-without-candidate",
    )
    files = tree(Path("out"))
    assert (
        b"tr.ag.recipe.json" in files["SHA256SUMS"] and b"Pairs that each step removed" in files["README.md"]
    )
    assert not any(name.startswith("data/en") for name in files)


def test_open_disputes_and_overlapping_splits_stop_a_release(ask, run, write):
    ask("import", "p", write("talk.txt", TEXT), "--lang", "en", "--annotator", "Lead")
    annotate("p", AND, BUT, SANG)
    ask("handout", "p", "Ada", "--annotator", "Ada")
    annotate("Ada", AND, replace(BUT, senses=(REASON,)), SANG)
    ask("merge", "p", "Ada")
    assert "still differ in 1 case" in run("export", "p", "out", "--format", "release", "--prefer", "Ada").err
    rule("p", BUT, "Ada")
    write("test/raw/b.txt", f"A wholly new beginning is made here. {TEXT[:69]} And so it ends.")
    write("test/ann/b.txt", record("Explicit", "47..50", RESULT))
    ask("import", "p", "test", "--lang", "en")
    assert "the splits overlap" in run("export", "p", "out", "--format", "release").err
    assert not Path("out").exists()
    ask("undo", "p")
    assert ask("export", "p", "out", "--format", "release")["relations"] == 3
    card = Path("out/README.md").read_text(encoding="utf-8")
    assert re.search(r"Sense, level 3 +\| 3 +\| \d+ +\| too few to say", card) and "Ada" not in card
    assert ask("import", "again", "out/pdtb/en", "--lang", "en")["relations"] == 3


def test_the_release_of_ted_cdb_imports_with_the_same_counts(ask, shared):
    ask("import", "p", shared / "corpora/ted-cdb/dev", "--lang", "zh")
    ask("export", "p", "out", "--format", "release")
    for name, path in (("a", "out/pdtb/zh"), ("b", "out")):
        ask("import", name, path, "--lang", "zh")
        assert ask("stats", name) == ask("stats", "p")
