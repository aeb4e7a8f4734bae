"""Sentence alignment with the real encoder, projection of whole relations, and exports of pairs."""

import json
from contextlib import closing
from xml.etree import ElementTree

from helpers import (
    REASON,
    RESULT,
    Script,
    all_pairs,
    annotated_talk,
    parallel_project,
    sample,
    span_in,
    talk_of,
)

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import span_text
from discotool.project import history
from discotool.project.exporting import ExportRequest, export
from discotool.project.file.opening import open_project
from discotool.project.pairs import curating
from discotool.project.talks import annotating
from discotool.project.talks.talk_views import TalkView

ENGLISH = [
    "My grandmother kept bees in a small garden.",
    "The winter was long. Snow lay on the hives until April.",
    "Prices on the stock market fell sharply on Monday.",
    "We sold the honey at the village market.",
    "Today I teach children how to read.",
]
TURKISH = [
    "Büyükannem küçük bir bahçede arı beslerdi.",
    "Kış uzundu ve kar nisana kadar kovanların üzerinde kaldı.",
    "",
    "Balı köy pazarında sattık.",
    "Bugün çocuklara okumayı öğretiyorum.",
]


def sentences(path):
    with closing(open_project(path)) as db:
        return sorted([side.sentence for side in pair.sides] for pair in all_pairs(db))


def test_running_texts_are_aligned_on_import_or_afterwards(ask, write, tmp_path, encoder):
    files = write("en_test.txt", " ".join(ENGLISH)), write("tr.txt", " ".join(TURKISH))
    wanted = sorted(list(filter(None, both)) for both in zip(ENGLISH, TURKISH, strict=True))
    ask("import", "p.discotool", *files, "--lang", "en,tr", "--align-sentences")
    assert sentences(tmp_path / "p.discotool") == wanted

    for path, language in zip(files, ("en", "tr"), strict=True):
        ask("import", "q.discotool", path, "--lang", language)
    report = ask("pair", "q.discotool", "en_test", "tr.txt")
    assert (report["pairs"], report["unmatched"], sentences(tmp_path / "q.discotool")) == (4, 1, wanted)
    assert report["warnings"] == ["tr moved to the test split, which translations share."]
    with closing(open_project(tmp_path / "q.discotool")) as db:
        history.undo(db)
        assert {len(pair.sides) for pair in all_pairs(db)} == {1}


def test_a_long_text_finds_its_way_past_a_missing_stretch(ask, write, encoder):
    english, chinese = (sample(tag).read_text(encoding="utf-8").splitlines() for tag in ("en", "zh"))
    files = (
        write("en.txt", "\n".join(english * 4)),
        write("zh.txt", "\n".join(chinese * 2 + chinese[25:] + chinese)),
    )
    assert 125 <= ask("import", "p.discotool", *files, "--lang", "en,zh", "--align-sentences")["pairs"] <= 140


def test_an_unknown_document_is_answered_with_the_known_ones(ask, run):
    ask("import", "p.discotool", sample("en"), "--lang", "en")
    assert "1: talk.en (en)" in run("pair", "p.discotool", "talk.en", "other").err


def proposals(db):
    talk_side = TalkView(db, (1, 2)).talk_side(1)
    return [
        (
            item.relation.type,
            item.relation.senses,
            *(span_text(s, talk_side.talk.text) for s in talk_side.shown(item).spans.values()),
        )
        for item in talk_side.items
        if item.carried
    ]


def test_finished_relations_are_proposed_whole_and_a_rejection_stands(tmp_path):
    links = {"rained": "yağdı", "so": "yani", "we": "biz", "left": "gittik", "late": "Geçti"}
    source, target = "It rained, so we left.\nBecause it was late.", "Yağmur yağdı, yani biz gittik.\nGeçti."
    with parallel_project(tmp_path, source, target, Script({}, links)) as db:
        talk = talk_of(db)
        rained, so, left, because, late = (
            span_in(talk, t) for t in ("It rained", "so", "we left", "Because", "it was late")
        )
        annotated_talk(db, Relation("Explicit", so, (RESULT,), rained))
        assert proposals(db) == []
        annotated_talk(db, Relation("Explicit", so, (RESULT,), rained, left))
        annotated_talk(db, Relation("Explicit", because, (REASON,), left, late))
        assert proposals(db) == [
            ("Explicit", (RESULT,), "yani", "Yağmur yağdı", "biz gittik"),
            ("Implicit", (REASON,), "biz gittik", "Geçti"),
        ]
        talk_side = TalkView(db, (1, 2)).talk_side(1)
        annotating.save(db, talk_side.talk, talk_side.items[0], talk_side.items[0].relation, "Accept")
        annotating.remove(db, talk_side.talk, talk_side.items[1])
        assert proposals(db) == []
        assert all_pairs(db)[0].sides[1].accepted[0].sense == RESULT


def test_tmx_holds_the_text_as_typed_and_says_what_it_left_out(tmp_path):
    with parallel_project(tmp_path, "<b>so</b> & \x0cx\nalone\nz", "yani\n\nz", Script({}, {"z": "z"})) as db:
        warnings = export(db, ExportRequest(output=tmp_path / "out.tmx", format="tmx")).warnings
    units = ElementTree.parse(tmp_path / "out.tmx").iter("tu")
    assert [[seg.text for seg in unit.iter("seg")] for unit in units] == [
        ["<b>so</b> &  x", "yani"],
        ["z", "z"],
    ]
    assert [
        "links of 1 pair" in warnings[0],
        "control" in warnings[1],
        "without a translation" in warnings[2],
    ] == [True] * 3


def test_json_lines_hold_relations_decisions_and_links(tmp_path):
    with parallel_project(tmp_path, "a\u2028so b", "a yani b", Script({"so": RESULT}, {"so": "yani"})) as db:
        curating.accept_pair(db, all_pairs(db)[0])
        annotated_talk(db, Relation("Implicit", arg1=((0, 1),), inserted=("ve",), note="hm", unsure=True))
        export(db, ExportRequest(output=tmp_path / "out.jsonl", format="jsonl"))
    head, source, target = map(json.loads, (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines())
    assert (RESULT in head["scheme"]["definitions"], source["text"]) == (True, "a\u2028so b")
    assert [source["relations"][1][key] for key in ("arg1", "inserted", "note", "unsure")] == [
        [[0, 1]],
        ["ve"],
        "hm",
        True,
    ]
    assert (source["pairs"][0]["links"], target["reviews"][0]["status"]) == ([[2, 4, 2, 6]], "reviewed")
