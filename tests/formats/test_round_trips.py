"""Spans and twin relations stay what they are on every way in and out."""

import json
import threading
from contextlib import closing

from helpers import CONTRAST, RESULT, Script, connectives, pair_of, parallel_project, record, talk_of
from openpyxl import load_workbook

from discotool.project.file.opening import open_project
from discotool.project.pairs import curating, suggesting


def test_a_span_after_a_windows_line_end_comes_back_from_every_export(ask, write, tmp_path):
    ask("import", "p.discotool", write("a.txt", "It rained.\r\nSo we left."), "--lang", "en")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        curating.add(db, pair_of(db, 2), 0, pair_of(db, 2).sides[0].tokens[0])
        curating.accept_pair(db, pair_of(db, 2))
    for name in ("disrpt", "pdtb", "jsonl", "xlsx"):
        ask("export", "p.discotool", f"out.{name}", "--format", name)
    for suffix in ("tok", "conllu"):
        assert connectives(tmp_path / f"out.disrpt/eng.pdtb.p_train.{suffix}") == ["So"]
    raw, line = ((tmp_path / f"out.pdtb/{part}/train/a.txt").read_bytes().decode() for part in ("raw", "ann"))
    assert raw[slice(*map(int, line.split("|")[1].split("..")))] == "So"
    document = json.loads((tmp_path / "out.jsonl").read_bytes().splitlines()[1])
    assert document["text"][slice(*document["relations"][0]["signal"][0])] == "So"
    assert load_workbook(tmp_path / "out.xlsx").active["G2"].value == "So"


def test_twins_with_different_senses_survive_a_merge_and_an_export(ask, write, tmp_path):
    twins = [record("Explicit", "11..13", sense, "0..9", "14..21") for sense in (RESULT, CONTRAST)]
    write("theirs/ann/a.txt", "\n".join(twins))
    ask("import", "p.discotool", write("theirs/raw/a.txt", "It rained, so we left."), "--lang", "en")
    assert [ask("merge", "p.discotool", "theirs")["added"] for _ in range(2)] == [2, 0]
    ask("export", "p.discotool", "out", "--format", "pdtb")
    lines = (tmp_path / "out/ann/train/a.txt").read_text(encoding="utf-8").splitlines()
    assert sorted(line.split("|")[8] for line in lines) == [CONTRAST, RESULT]


def test_edits_are_saved_while_another_connection_stores_suggestions(ask, tmp_path):
    source, target = ("\n".join(f"{n} {word} x" for n in range(600)) for word in ("so", "yani"))
    with parallel_project(tmp_path, source, target) as db, closing(open_project(db.path)) as other:
        storing = threading.Thread(target=suggesting.suggest, args=(other, Script({"so": RESULT})))
        storing.start()
        for number in range(1, 31):
            curating.add(db, pair := pair_of(db, number), 0, pair.sides[0].tokens[2])
        storing.join()
    assert [ask("stats", db.path)[key] for key in ("relations", "suggestions")] == [30, 600]


def test_a_new_span_shows_with_the_key_in_a_talk_of_500_relations(app, no_network, ask, write, tmp_path):
    write("in/raw/a.txt", "我来了，但是他走了。" * 1200)
    write("in/ann/a.txt", "\n".join(record("Explicit", f"{n}4..{n}6", CONTRAST) for n in range(1, 501)))
    ask("import", "p.discotool", "in", "--lang", "zh")
    app.open(tmp_path / "p.discotool").keys("Ctrl+2", "Ctrl+End", "Left")
    before = app.view.talk.grab().toImage()
    app.keys("C")
    assert app.view.talk.grab().toImage() != before
    assert [item.relation.signal[0][0] > 11_990 for item in talk_of(app.view.project).relations].count(
        True
    ) == 1
