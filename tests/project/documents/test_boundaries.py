"""A document is broken or joined with its translations and everybody's work, and nothing is lost."""

import random
import shutil
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest
from helpers import (
    CONTRAST,
    RESULT,
    WHAT,
    WHO,
    Script,
    all_pairs,
    annotated_talk,
    parallel_project,
    piece_of,
    query,
    record,
    shown,
    span_in,
    talk_of,
    tok,
    tree,
)
from reading import srt, stored_in

import discotool
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import parse_span
from discotool.project import checking, history
from discotool.project.documents import boundaries, document_edits
from discotool.project.documents.finding import titles
from discotool.project.file import annotators
from discotool.project.file.opening import open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import curating, suggesting
from discotool.project.talks import annotating, recutting
from discotool.project.team import guidelines
from discotool.store.core import tables as t
from discotool.store.journal.journal import Journal

ROWS = 8
SCRIPT = Script(
    {"but": CONTRAST, "ama": CONTRAST, "但是": CONTRAST}, {"but": "ama 但是"}, almost={"then": 0.2}
)
LINES = {
    "en": [f"{who} {what} 😀 but then it rained." for who, what in zip(WHO, WHAT * 2, strict=False)][:ROWS],
    "tr": [f"{who} İzmir'e geldi ama yağmur yağdı." for who in WHO[:ROWS]],
    "zh": [f"{who} 来了，但是下雨了。" for who in WHO[:ROWS]],
}
TALK = "It rained all night long. So we stayed at home.\nNobody had a coat, but we went. The bus was late."
P = "p.discotool"


@pytest.fixture
def db(tmp_path):
    texts = ["\n".join(LINES[language]) + "\n" for language in ("en", "tr")]
    with parallel_project(tmp_path, *texts, force=True) as db:
        yield db


def add_chinese(db, folder):
    (folder / "zh.txt").write_text("\n".join(LINES["zh"]), encoding="utf-8")
    request = ImportRequest(paths=[folder / "en.txt", folder / "zh.txt"], languages=["en", "zh"], force=True)
    import_paths(db, request)


def curate(db, draws):
    for pair_id in draws.sample([pair.id for pair in all_pairs(db)], 6):
        pair = next(pair for pair in all_pairs(db) if pair.id == pair_id)
        marks = [mark for match in match_pair(pair) for mark in match.marks]
        edit = draws.randrange(5) if marks else 0
        if edit == 1:
            curating.reject(db, pair, marks[-1:])
        elif edit == 2:
            curating.deny_counterpart(db, pair, marks[0], None)
        elif edit == 3:
            curating.toggle_link(db, pair, *(side.tokens[0] for side in pair.sides))
        else:
            curating.accept_pair(db, pair)


def add_what_names_relations(db):
    """Gives every relation a ruling, a dismissed warning, and links to those in its row."""
    rows = query(db.path, "SELECT document_id, uuid, start, end FROM relations WHERE NOT deleted")
    texts = dict(query(db.path, "SELECT id, text FROM documents"))
    with db.store.gesture() as connection:
        journal = Journal(connection, db.store.annotator)
        for id_, uuid, start, end in rows:
            journal.insert(t.rulings, {"document_id": id_, "uuid": uuid, "reason": "", "gold_uuid": uuid})
            dismissal = dict.fromkeys(("rule", "facts", "reason", "author"), "x")
            journal.insert(t.dismissals, {"document_id": id_, "start": start, "end": end, **dismissal})
            line = texts[id_].count("\n", 0, start)
            for other_id, other, at, _ in rows:
                if id_ == 1 != other_id and texts[other_id].count("\n", 0, at) == line:
                    link = {"uuid": uuid, "against_id": other_id, "other_uuid": other, "confirmed": True}
                    journal.insert(t.counterparts, {"document_id": id_, **link})
        journal.record("Rule", [])


def meaning(db):
    """What every row is about, in words, so that it does not depend on documents and offsets."""
    texts = dict(query(db.path, "SELECT id, text FROM documents"))

    def words(id_, start, end):
        return texts[id_][:start].rpartition("\n")[2], texts[id_][start:end]

    found = {}
    for table in t.metadata.sorted_tables:
        if {"document_id", "start", "end"} <= set(table.c.keys()):
            rows = query(db.path, f"SELECT id, document_id, start, end FROM {table.name}")
            found[table.name] = {id_: words(*place) for id_, *place in rows}
    found["arguments"] = {
        id_: [words(document, *piece) for span in spans for piece in parse_span(span)]
        for id_, document, *spans in query(db.path, "SELECT id, document_id, arg1, arg2 FROM relations")
    }
    found["rows"] = [
        (
            pair.id,
            pair.status,
            pair.stale,
            shown(pair),
            sorted([side.text_of((piece,)) for side, piece in zip(pair.sides, link)] for link in pair.links),  # noqa: B905
        )
        for pair in all_pairs(db)
    ]
    found["strays"] = [
        query(
            db.path,
            f"SELECT id FROM {table} x WHERE x.{uuid} NOT IN "
            f"(SELECT uuid FROM relations WHERE document_id = x.{document})",
        )
        for table, uuid, document in (
            ("rulings", "uuid", "document_id"),
            ("counterparts", "uuid", "document_id"),
            ("counterparts", "other_uuid", "against_id"),
        )
    ]
    found["examples"] = [
        text in texts[id_] for id_, text in query(db.path, "SELECT document_id, text FROM examples")
    ]
    return found


def exports(db, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with discotool.Project(db.path) as project:
        project.export(folder / "all.jsonl", format="jsonl")
        project.export(folder / "tr.csv", format="bilingual", lang="tr")
        for kind in ("disrpt", "pdtb"):
            project.export(folder / kind, format=kind, lang="en", subset="suggested")
    return tree(folder)


def test_a_break_and_a_join_change_no_work_and_no_export(db, tmp_path):
    draws = random.Random(1)
    add_chinese(db, tmp_path)
    suggesting.suggest(db, SCRIPT)
    curate(db, draws)
    annotators.work_as(db, "Bo")
    curate(db, draws)
    talk = talk_of(db)
    arguments = span_in(talk, LINES["en"][-2]), span_in(talk, LINES["en"][-1])
    annotated_talk(db, last := Relation("Implicit", (), (RESULT,), *arguments))
    guidelines.toggle_pin(db, 1, last)
    add_what_names_relations(db)
    before, exported = meaning(db), exports(db, tmp_path / "out")
    assert all(before[name] for name in ("relations", "suggestions", "word_chances", "decisions", "reviews"))
    assert query(db.path, "SELECT id FROM counterparts") and before["examples"] == [True]

    first, second = sorted(draws.sample(range(2, ROWS), 2))
    boundaries.break_at_sentence(db, [draws.choice([1, 2, 3])], second)
    boundaries.break_at_sentence(db, [draws.choice([1, 2, 3])], first)
    sizes = [first - 1, second - first, ROWS - second + 1]
    assert sorted(document.sentences for document in document_edits.summaries(db)) == sorted(sizes * 3)
    assert meaning(db) == before and checking.check(db).figures["ok"]

    parts = [title.id for title in titles(db) if title.language == "tr" and title.id != 2]
    for id_ in draws.sample(parts, 2):
        boundaries.join_to_previous(db, id_)
    assert exports(db, tmp_path / "out") == exported
    for redo in (False, True):
        for _ in range(4):
            history.undo(db, redo=redo)
        assert meaning(db) == before and exports(db, tmp_path / "out") == exported
    history.free_room(db)
    assert meaning(db) == before and checking.check(db).figures["ok"]


def test_every_table_that_names_a_document_follows_a_break_and_a_join():
    """A new table must be moved by `remapping`, or in `edits/boundaries`, before it is added here."""
    moved = (
        "sentences cues relations suggestions word_chances decisions reviews dismissals pairs folded_texts"
    )
    logged = "sources counterparts rulings examples assignments tasks work_states merged_texts"
    naming = {
        table.name
        for table in t.metadata.sorted_tables
        if "document_id" in table.c or any(key.column.table is t.documents for key in table.foreign_keys)
    }
    assert naming == {*moved.split(), *logged.split(), "marks", "risks"}


def test_what_came_after_a_break_survives_its_undo_and_redo(db):
    boundaries.break_at_sentence(db, [1], 4)
    suggesting.suggest(db, SCRIPT)
    suggested = meaning(db)["rows"]
    curating.accept_pair(db, all_pairs(db)[5])
    talk = talk_of(db, 3)
    recutting.correct(db, talk, span_in(talk, "Emil")[0], "Emilia")
    done = meaning(db)
    for _ in range(3):
        history.undo(db)
    assert len(titles(db)) == 2 and meaning(db)["rows"][6:] == suggested[6:]
    for _ in range(3):
        history.undo(db, redo=True)
    assert meaning(db)["relations"] == done["relations"] and meaning(db)["rows"][6:] == done["rows"][6:]


def test_a_relation_across_the_break_is_in_the_way_until_it_is_deleted(db):
    talk = talk_of(db)
    across = Relation("Implicit", (), (RESULT,), *(span_in(talk, line) for line in LINES["en"][1:3]))
    annotated_talk(db, across)
    with pytest.raises(DiscotoolError, match="has a relation across this break, at “Clara"):
        boundaries.break_at_sentence(db, [2], 3)
    assert len(titles(db)) == 2
    annotating.remove(db, talk_of(db), talk_of(db).relations[0])
    boundaries.break_at_sentence(db, [2], 3)
    assert checking.check(db).figures["ok"]
    history.undo(db)
    history.undo(db)
    assert [item.relation for item in talk_of(db).relations] == [across]


def test_a_break_does_not_go_through_a_row(db):
    recutting.toggle_sentence_break(db, talk_of(db, 2), piece_of(all_pairs(db)[2], 1, "Clara")[0])
    with pytest.raises(DiscotoolError, match="through a row of en and tr"):
        boundaries.break_at_sentence(db, [1], 3)
    with pytest.raises(DiscotoolError, match="begins here already"):
        boundaries.break_at_sentence(db, [1], 1)


def test_a_translation_of_one_part_goes_with_that_part(ask, write):
    english = write("en.txt", "\n".join(LINES["en"]))
    ask("import", P, english, write("tr.txt", "\n" * 5 + "\n".join(LINES["tr"][5:])), "--lang", "en,tr")
    found = ask("documents", P, "1", "--break-at", "3")["documents"]
    assert [(d["sentences"], d["translations"]) for d in found] == [(2, []), (3, [3]), (6, [2])]
    found = ask("documents", P, "1", "3", "--join")["documents"]
    assert [(d["sentences"], d["translations"]) for d in found] == [(8, [2]), (3, [1])]


@pytest.mark.parametrize(
    ("name", "content", "language"),
    [
        ("a.txt", "天气很冷所以我们没有出门。大家都在家里看书。但是孩子们想出去玩。后来雪停了。", "zh"),
        ("a.srt", srt("It rained all night. So we", "stayed at home. Nobody had a coat.", "We went."), "en"),
        (
            "a.conllu",
            tok("It rained all night .", "*So we stayed at home .", "*But Ana went away .", name="a"),
            "en",
        ),
    ],
)
def test_a_broken_text_is_not_imported_twice_and_joins_as_it_was(write, tmp_path, name, content, language):
    with discotool.Project(tmp_path / P, create=True) as project:
        project.import_files(write(name, content), lang=language)
        whole = stored_in(project)
        project.documents("a", break_at=3)
        broken = stored_in(project)
        assert (broken.names, broken.sentences) == (["a", "a_part2"], whole.sentences)
        again = project.import_files(tmp_path / name, lang=language)
        assert (again["known"], stored_in(project).documents) == (2, broken.documents)
        assert project.check()["ok"]
        project.documents("a", "a_part2", join=True)
        (joined,) = stored_in(project).documents
        assert joined | {"cues": []} == whole.documents[0] | {"cues": []}
        assert {cue["shown"] for cue in joined["cues"]} == {
            cue["shown"] for cue in whole.documents[0]["cues"]
        }


def test_the_later_part_outlives_the_earlier_one(ask, write):
    ask("import", P, write("a.conllu", tok("It rained .", "*So we stayed .", name="a")), "--lang", "en")
    ask("documents", P, "a", "--break-at", "2")
    (left,) = ask("documents", P, "a", "--remove", "--free-room")["documents"]
    assert (left["name"], left["relations"], left["reviewed"]) == ("a_part2", 1, 1) and ask("check", P)["ok"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("--split", "test"), "a is in the train split and b in the test split"),
        (("--set", "speaker=Bo"), "a has speaker=Ada and b has speaker=Bo"),
        (("--lang", "de"), "in the same language"),
    ],
)
def test_a_join_that_would_mix_what_must_stay_apart_is_refused(ask, run, write, change, reason):
    ask("import", P, write("a.txt", "It snowed."), write("b.txt", "We left."), "--lang", "en")
    ask("documents", P, "a", "--set", "speaker=Ada")
    ask("documents", P, "b", *change)
    assert reason in run("documents", P, "a", "b", "--join").err
    assert len(ask("documents", P)["documents"]) == 2


def test_a_text_with_pdtb_files_stays_whole(ask, run, write, tmp_path):
    write("c/raw/a.txt", TALK)
    write("c/ann/a.txt", record("Explicit", "26..28", RESULT, "0..24", "29..46"))
    ask("import", P, tmp_path / "c", "--lang", "en")
    assert "has PDTB files" in run("documents", P, "1", "--break-at", "3").err


def test_a_hand_out_must_be_back_before_a_break_and_cannot_undo_it(ask, run, write):
    ask("import", P, write("a.txt", TALK), "--lang", "en", "--annotator", "Lead")
    ask("handout", P, "ada", "--annotator", "Ada", "--blind")
    with closing(open_project(Path("ada"))) as db:
        spans = [span_in(talk_of(db), words) for words in ("but", "Nobody had a coat", "we went")]
        annotated_talk(db, Relation("Explicit", spans[0], (CONTRAST,), *spans[1:]))
        annotating.mark_reviewed(db, talk_of(db), len(TALK) - 1)
    assert "a is handed out to Ada" in run("documents", P, "a", "--break-at", "3").err
    assert "Ask the team lead" in run("documents", "ada", "a", "--break-at", "3").err
    ask("finish", "ada", "a")
    ask("merge", P, "ada")
    progress = ask("progress", P)["rows"]
    found = ask("documents", P, "a", "--break-at", "3")["documents"]
    assert [(d["relations"], d["reviewed"], d["annotators"]) for d in found] == [
        (0, 2, ["Ada"]),
        (1, 2, ["Ada"]),
    ]
    assert [(row["state"], row["sentences"]) for row in ask("progress", P)["rows"]] == [("finished", 2)] * 2
    assert "a was broken or joined after" in run("merge", P, "ada").err
    ask("documents", P, "a", "a_part2", "--join")
    assert ask("progress", P)["rows"] == progress and ask("merge", P, "ada")["added"] == 0
    ask("documents", P, "a", "--break-at", "3")
    ask("handout", P, "next", "--annotator", "Ada", "--blind", "--documents", "a")
    assert "Nothing was merged" in run("merge", "ada", "next").err
    ask("handout", P, "bo", "--annotator", "Bo", "--documents", "a_part2")
    assert "has since been handed out to Bo" in run("undo", P).err


def test_split_says_when_the_shares_cannot_be_met(ask, write):
    lines = [f"{who} {what}." for who, what in product(WHO, WHAT)][:30]
    ask("import", P, write("a.txt", "\n".join(lines)), "--lang", "en")
    for number in ("21", "11"):
        ask("documents", P, "a", "--break-at", number)
    (warning,) = ask("split", P)["warnings"]
    assert "The shares 80/10/10 cannot be met" in warning and "33/33/33 in en" in warning
    assert ask("split", P, "--shares", "1,1,1")["warnings"] == []


def test_a_review_across_the_break_is_divided_and_a_rejected_gap_is_reported(ask, write):
    ask("import", P, write("a.txt", "It snowed. We left."), "--lang", "en")
    with closing(open_project(Path(P))) as db:
        gap = Relation("Implicit", arg1=((0, 9),), arg2=((11, 18),))
        annotating.remove(db, talk_of(db), Item(gap, State.SUGGESTED, "gap"))
        recutting.toggle_sentence_break(db, talk_of(db), 11)
        annotating.mark_reviewed(db, talk_of(db), 18)
        recutting.toggle_sentence_break(db, talk_of(db), 11)
    broken = ask("documents", P, "a", "--break-at", "2")
    assert [document["reviewed"] for document in broken["documents"]] == [1, 1]
    assert "Dropped 1 proposal" in broken["warnings"][0] and ask("check", P)["ok"]
    ask("undo", P)
    assert query(P, "SELECT signal FROM decisions") == [("0..9;11..18",)]
