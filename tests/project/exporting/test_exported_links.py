"""The JSON lines, the bilingual table, the page and the release say which relation translates which."""

import csv
import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest
from guessing_helpers import Guesses
from helpers import CONTRAST, RESULT, Script, pair_of, parallel_project, piece_of, tree
from linked_talk import (
    AMA,
    AND,
    BIZ,
    ENGLISH,
    GECE,
    NIGHT,
    SCRIPT,
    SO,
    TEXTS,
    TURKISH,
    annotate_both,
    link,
    linked_project,
    links,
    review_both,
)
from team_helpers import opened

from discotool.corpus.publishing import LINK_MEANINGS
from discotool.corpus.relations.counterparts import Absence
from discotool.project import exporting
from discotool.project.exporting.request import ExportRequest
from discotool.project.pairs import curating

WANTED = {"so biz!", "and ama", "Night -!", "- Gece", "Stars Yıldızlar"}
RELEASED_COLUMNS = (
    "Pair,Source connective,Source type,Source senses,Target connective,Target type,Target senses,Flag,"
    "Source sentence,Target sentence,Source status,Target status,Source language,Target language,"
    "Source document,Target document,Source offsets,Target offsets,Split,"
)


@pytest.fixture
def db(run, tmp_path):
    """A person has confirmed one link, and said of one relation that it has no counterpart."""
    with linked_project(tmp_path) as db:
        review_both(db)
        link(db, SO, BIZ)
        link(db, NIGHT, None)
        assert links(db) == WANTED
        yield db


def export(db, name, format, **options):
    return exporting.export(
        db, ExportRequest(output=Path(name).resolve(), format=format, **options), runner=Guesses(reach=2)
    )


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def links_in(documents, *, annotator=None, key="counterparts"):
    """The couples in two documents' records, named as `links` names them. Each link must be on both sides."""
    names = {}
    for document in documents:
        for relation in document["relations"]:
            start, end = (relation["signal"] or max(relation["arg1"], relation["arg2"]))[0]
            names[relation["uuid"]] = document["text"][start:end].split()[0]
    found = [set(), set()]
    for side, document in enumerate(documents):
        for relation in document["relations"]:
            if annotator not in (None, relation.get("annotator")):
                continue
            alone = [
                {"uuid": None, "confirmed": relation["no_counterpart_in"] == [documents[1 - side]["id"]]}
            ]
            for counterpart in relation[key] or alone:
                both = [names[relation["uuid"]], names.get(counterpart["uuid"], "-")]
                found[side].add(
                    " ".join(both[::-1] if side else both) + ("!" if counterpart["confirmed"] else "")
                )
    assert all("-" in name for name in found[0] ^ found[1])
    return found[0] | found[1]


class Labels(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.by_key = {}
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if "data-text" in attributes:
            self._text = attributes["data-text"]
        if tag == "button":
            self.by_key[f"{self._text} {attributes['data-number']}"] = attributes


def test_the_json_lines_and_the_release_have_the_links_that_the_window_shows(db):
    export(db, "p.jsonl", "jsonl")
    export(db, "out", "release")
    everything = lines_of("p.jsonl")[1:]
    released = lines_of("out/jsonl/train.jsonl")
    assert links_in(everything) == links_in(released) == WANTED
    by_uuid = {r["uuid"]: r["counterparts"] for document in everything for r in document["relations"]}
    rows = [*lines_of("out/data/en/train.jsonl"), *lines_of("out/data/tr/train.jsonl")]
    assert {r["uuid"]: r["counterparts"] for row in rows for r in row["relations"]} == by_uuid


def test_the_table_has_relations_of_every_type_after_the_released_columns(db):
    assert export(db, "t.csv", "bilingual").figures["rows"] == 5
    assert Path("t.csv").read_text(encoding="utf-8-sig").startswith(RELEASED_COLUMNS)
    rows = rows_of("t.csv")
    keys = "Pair", "Source type", "Target type", "Flag", "Link", "Confirmed", "Differs in"
    assert [[row[key] for key in keys] for row in rows] == [
        ["1", "Explicit", "Implicit", "unlinked", "linked", "yes", "type"],
        ["2", "Explicit", "Explicit", "unlinked; target only", "linked", "no", "sense"],
        ["3", "Implicit", "", "", "no counterpart", "yes", ""],
        ["3", "", "EntRel", "", "no counterpart", "no", ""],
        ["4", "Implicit", "Implicit", "", "linked", "no", ""],
    ]
    keys = "Target connective", "Target Arg1", "Target Arg2", "Target sentence", "Target arguments by"
    assert [rows[0][key] for key in keys] == [
        "",
        "Yağmur yağdı",
        "biz kaldık",
        "Yağmur yağdı, biz kaldık.",
        "person",
    ]
    export(db, "out", "release")
    assert Path("out/bilingual/en_tr/train.csv").read_bytes() == Path("t.csv").read_bytes()


def test_each_label_on_the_page_names_its_counterpart_or_why_it_has_none(db):
    export(db, "p.html", "html")
    labels = Labels("p.html").by_key
    found = [
        (
            label["data-type"],
            labels.get(label.get("data-counterpart"), {}).get("data-type"),
            "data-confirmed" in label,
        )
        for key, label in labels.items()
        if key.startswith("1-0")
    ]
    assert found == [
        ("Explicit", "Implicit", True),
        ("Explicit", "Explicit", False),
        ("Implicit", None, True),
        ("Implicit", "Implicit", False),
    ]
    for key, label in labels.items():
        if "data-counterpart" in label:
            assert labels[label["data-counterpart"]]["data-counterpart"] == key
    assert LINK_MEANINGS.keys() >= set(Absence)


def test_the_release_has_the_curators_word_links_and_its_card_counts_who_made_which(db):
    pair = pair_of(db, 2)
    curating.toggle_link(db, pair, piece_of(pair, 0, "and"), piece_of(pair, 1, "ama"))
    curating.toggle_link(db, pair_of(db, 2), piece_of(pair, 0, "Bo"), piece_of(pair, 1, "Can"))
    export(db, "out", "release")
    files = tree(Path("out"))
    assert files["links/en_tr/train.links"].splitlines()[1] == b"0-0 1-1 2-2 4-4"
    assert (
        files["links/en_tr/train.tokens"].decode().splitlines()[1].endswith("||| Ali söyledi ama Can uyudu .")
    )
    assert b"links/en_tr/train.links" in files["SHA256SUMS"] and b"bilingual/en_tr" in files["SHA256SUMS"]
    record = lines_of("out/jsonl/train.jsonl")[0]["pairs"][1]
    assert (len(record["links"]), record["drawn_links"]) == (4, [[*AND.signal[0], *AMA.signal[0]]])
    rows = re.findall(r"\| en to tr +\|(.*)\|", files["README.md"].decode())
    # Links, confirmed, automatic, suggested; no counterpart, confirmed; pairs, unaligned, word links, drawn.
    assert [row.replace(" ", "") for row in rows] == ["3|2|1|0", "2|1", "4|0|12|1"]


def test_a_counterpart_that_is_left_out_is_not_named_and_not_replaced(tmp_path, run):
    with linked_project(tmp_path, ENGLISH, (BIZ, replace(AMA, type="AltLex"), *TURKISH[2:])) as db:
        review_both(db)
        link(db, SO, AMA)
        export(db, "out", "release", altlex=False)
        export(db, "turkish", "release", language="tr")
    assert {"so -", "- biz"} <= links_in(lines_of("out/jsonl/train.jsonl"))
    assert rows_of("out/bilingual/en_tr/train.csv")[0]["Link"] == "counterpart left out"
    files = tree(Path("turkish"))
    assert not any(
        relation["counterparts"] for relation in lines_of("turkish/jsonl/train.jsonl")[0]["relations"]
    )
    assert not any(name.startswith(("links", "bilingual")) for name in files)
    assert b"Links between" not in files["README.md"]


def test_suggestions_keep_their_uuids_and_two_releases_are_equal(tmp_path, run):
    script = Script(
        {"and": CONTRAST, "ama": CONTRAST, "so": RESULT}, SCRIPT.links | {"and": "ama"}, near=False
    )
    with parallel_project(tmp_path, *TEXTS, script) as db:
        annotate_both(db, [], [BIZ])
        for name, guess in (("a", True), ("b", True), ("plain", False)):
            export(db, name, "release", subset="suggested", guess_arguments=guess)
        assert (
            export(db, "t.csv", "bilingual", subset="suggested", guess_arguments=True).figures[
                "guessed_arguments"
            ]
            == 3
        )
    assert tree(Path("a")) == tree(Path("b"))
    guessed, plain = (lines_of(f"{name}/jsonl/train.jsonl") for name in ("a", "plain"))
    assert links_in(guessed) == links_in(plain) == {"so biz", "and ama"}
    uuids = [
        [r["uuid"] for document in documents for r in document["relations"]] for documents in (guessed, plain)
    ]
    assert uuids[0] == uuids[1] and len(set(uuids[0])) == 4
    keys = "Source labelled by", "Source arguments by", "Target labelled by", "Target arguments by"
    assert [rows_of("t.csv")[0][key] for key in keys] == ["model", "model", "person", "person"]


def test_each_annotator_has_their_own_links_and_the_gold_has_its(tmp_path, ask):
    with parallel_project(tmp_path, *TEXTS, SCRIPT):
        pass
    for name, counterpart in (("Ada", GECE), ("Bo", None)):
        ask("handout", "p.discotool", name, "--annotator", name)
        with opened(name) as db:
            annotate_both(db)
            link(db, NIGHT, counterpart)
    ask("merge", "p.discotool", "Ada", "Bo")
    ask("export", "p.discotool", "p.jsonl", "--format", "jsonl")
    documents = lines_of("p.jsonl")[1:]
    assert links_in(documents, annotator="Ada") == {"so biz", "and ama", "Night Gece!", "Stars Yıldızlar"}
    assert links_in(documents, annotator="Bo") == {
        "so biz",
        "and ama",
        "Night -!",
        "- Gece",
        "Stars Yıldızlar",
    }
    with opened("p.discotool") as db:
        in_gold = {name for name in links(db) if "-" not in name}
    assert {name for name in links_in(documents, key="gold_counterparts") if "-" not in name} == in_gold


def test_a_later_release_of_one_language_keeps_the_other_files_and_a_new_split_replaces_them(db, ask):
    ask("export", "p.discotool", "out", "--format", "release")
    ask("export", "p.discotool", "out", "--format", "release", "--lang", "tr", "--overwrite")
    assert Path("out/bilingual/en_tr/train.csv").is_file()
    ask("documents", "p.discotool", 1, "--split", "dev")
    ask("export", "p.discotool", "out", "--format", "release", "--overwrite")
    assert sorted(path.name for path in Path("out").glob("*/en_tr/*")) == [
        "dev.csv",
        "dev.links",
        "dev.tokens",
    ]
