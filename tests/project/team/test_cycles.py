"""Dealing documents, finishing and withdrawing them, and taking the next cycle into one's own file."""

import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from helpers import CONTRAST, REASON, RESULT, Script, all_pairs, query, released, span_in, talk_of
from team_helpers import LEAD, opened

import discotool
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.talk import Item
from discotool.corpus.training.examples import Prediction, sentence_hashes
from discotool.corpus.training.report import CONNECTIVES, TrainingReport
from discotool.models.jobs import Answers
from discotool.project.exporting.card_blindness import BlindShare
from discotool.project.file.layers import annotated_documents
from discotool.project.models import model_folders
from discotool.project.models.encoders import ENCODERS, active_model, models_folder
from discotool.project.pairs import curating, suggesting
from discotool.project.talks import annotating, recutting
from discotool.project.team import adjudicating, bias, guidelines, handing_out
from discotool.store.documents.documents import sentence_extents
from discotool.store.training import versions


def sentence(name, number):
    return f"The {name} song number {number} ended so we all left."


@pytest.fixture
def talks(ask, write):
    """Imports talks with so many sentences each. They are numbered in that order."""

    def add(**sizes):
        texts = {name: " ".join(sentence(name, n) for n in range(size)) for name, size in sizes.items()}
        paths = [write(f"{name}.txt", text) for name, text in texts.items()]
        ask("import", LEAD, *paths, "--lang", "en", "--annotator", "Lead")

    return add


@pytest.fixture
def assign(ask):
    def run(people, *options):
        return ask("assign", LEAD, "out", "--annotators", people, *options)["files"]

    return run


@pytest.fixture
def states(ask):
    def read(path=LEAD):
        return {(row["document"], row["annotator"]): row["state"] for row in ask("progress", path)["rows"]}

    return read


def work(path, number, sense=RESULT, upto=10**6, origin="curator"):
    """Annotates the talk's first “so”, and reviews it up to that offset."""
    with opened(path) as db:
        talk = talk_of(db, number)
        ((start, end),) = span_in(talk, " so ")
        relation = Relation("Explicit", ((start + 1, end - 1),), (sense,))
        annotating.save(db, talk, Item(relation, State.SUGGESTED, origin), relation, "Add")
        annotating.mark_reviewed(db, talk_of(db, number), min(upto, len(talk.text) - 1))


def train(*learned, parts=None):
    """Puts a model in use that remembers these sentences, and returns its weights."""
    seen = [value for text in learned for value in sentence_hashes(text.split())]
    with opened(LEAD) as db, db.store.write() as connection:
        made = len(versions.versions(connection)) + 1
        about = np.frombuffer(b"{}", np.uint8)
        data = safetensors.numpy.save(
            {"seen": np.array(seen, np.int64), "WEIGHTS": np.array([made]), "about": about}
        )
        report = TrainingReport(True, 20, "en", objections=["SECRET"])
        versions.add_version(connection, "en", "labse", made, report, data, parts or {})
    return data


def model_of(path):
    with opened(path) as db:
        return active_model(db, "en", ENCODERS["labse"])


def test_assign_deals_what_nobody_has_evenly_and_is_one_step(talks, assign, ask, run, states):
    talks(a=9, b=5, c=4, d=3, e=3, f=3)
    files = assign("Ada, Bo,Cem", "--overlap", 2)
    rows = ask("progress", LEAD)["rows"]
    assert Counter(row["document"] for row in rows) == dict.fromkeys("abcdef", 2)
    assert {(row["state"], row["reviewed"]) for row in rows} == {("handed out", 0)}
    for name, file in zip(("Ada", "Bo", "Cem"), files, strict=True):
        theirs = [row for row in rows if row["annotator"] == name]
        assert ask("progress", file)["rows"] == theirs and sum(row["sentences"] for row in theirs) == 18
    assert "No document is left" in run("assign", LEAD, "out", "--annotators", "Ada").err
    talks(g=2)
    with discotool.Project(LEAD) as project:
        second = project.assign("out", ["ada", "Bo"])
        assert (second["cycle"], len(second["files"]), len(second["warnings"])) == (2, 1, 1)
        assert project.stats(by="cycle")["groups"].keys() == {"1", "2"}
        assert project.undo()["step"] == "Hand out cycle 2"
        assert project.progress()["rows"] == rows
    work(second["files"][0], 7)
    ask("merge", LEAD, *second["files"])
    assert states()["g", "Ada"] == "started"


@pytest.mark.slow
def test_partners_change_from_cycle_to_cycle(talks, assign, ask):
    talks(a=2, b=2, c=2, d=2)
    for documents in ("ab", "cd"):
        assign("A,B,C,D", "--overlap", 2, "--documents", *documents)
    rows = ask("progress", LEAD)["rows"]
    assert (
        len({frozenset(row["annotator"] for row in rows if row["document"] == name) for name in "abcd"}) == 4
    )


def test_a_wrong_request_writes_nothing(talks):
    talks(a=2)
    requests = [
        ("Ada,ada", {}, "named twice"),
        ("Ada,Gold", {}, "cannot be used"),
        ("Ada (other copy)", {}, "cannot be used"),
        (" , ", {}, "Give the annotators"),
        ("Ada,Bo", {"overlap": 3}, "from 1 to 2"),
        ("Ada", {"lang": "tr"}, "no text in"),
        ("Ada", {"task": "all"}, "not a task"),
        ("Ada", {"check": "gold", "documents": ["a"]}, "no relations to check"),
    ]
    with discotool.Project(LEAD) as project:
        for people, options, reason in requests:
            with pytest.raises(DiscotoolError, match=reason):
                project.assign("out", people, **options)
    assert not Path("out").exists()


@pytest.mark.parametrize("failing", ["finish", "note_in"])
def test_the_hand_outs_are_written_all_or_none(talks, run, states, monkeypatch, failing):
    talks(a=2)
    real = getattr(handing_out.HandOut, failing)
    calls = []

    def second_fails(*arguments):
        calls.append(real(*arguments))
        if len(calls) == 2:
            raise DiscotoolError("The disk is full.")

    monkeypatch.setattr(handing_out.HandOut, failing, second_fails)
    assert "disk is full" in run("assign", LEAD, "out", "--annotators", "A,B", "--overlap", 2).err
    assert [path.name for path in Path().rglob("*.discotool")] == [LEAD] and states() == {}


@pytest.mark.slow
def test_translations_stay_together_and_only_the_tasks_language_counts(ask, assign, write, run):
    english = write("en.txt", "So we left.\nBye now.\n")
    for tag, text in {"tr": "Yani gittik.\nEyvallah.\n", "de": "Also gingen wir.\nTschüss.\n"}.items():
        ask("import", LEAD, english, write(f"{tag}.txt", text), "--lang", f"en,{tag}")
    (file,) = assign("Ada", "--lang", "tur", "--task", "connectives", "--blind")
    assert sorted(row["language"] for row in ask("documents", file)["documents"]) == ["de", "en", "tr"]
    with opened(file) as db:
        curating.accept_pair(db, all_pairs(db)[0])
        assert [len(pair.sides) for pair in all_pairs(db)] == [2] * 4
    assert "only to be read" in run("finish", file, 1).err
    ask("merge", LEAD, file)
    (row,) = ask("progress", LEAD)["rows"]
    assert (row["language"], row["reviewed"], row["sentences"], row["state"]) == ("tr", 1, 2, "started")
    assert {row["language"] for row in ask("documents", LEAD)["documents"] if row["reviewed"]} == {"tr"}

    ask("finish", file, row["id"])
    (again,) = assign("Ada", "--lang", "tr", "--task", "relations", "--blind", "--documents", 1)
    ask("merge", LEAD, file)
    ask("merge", file, again)
    for path in (LEAD, file):
        assert [(row["reviewed"], row["state"]) for row in ask("progress", path)["rows"]] == [(0, "started")]


@pytest.mark.slow
def test_each_checker_gets_the_work_of_others(talks, assign, ask, states):
    talks(a=2, b=2, unread=2)
    for name, number in (("Ada", 1), ("Bo", 2)):
        ask("annotator", LEAD, name)
        work(LEAD, number)
    ada, _ = assign("Ada,Bo", "--check")
    assert states() == {("a", "Bo"): "handed out", ("b", "Ada"): "handed out"}
    assert states(ada) == {("b", "Ada"): "handed out"} and ask("stats", ada)["relations"] == 1


def test_finishing_and_reopening_merge_in_any_order_and_twice(talks, assign, ask, states):
    talks(a=2)
    ada, bo = assign("Ada,Bo", "--overlap", 2)
    assert "2 sentences" in ask("finish", ada, "a")["warnings"][0]
    shutil.copy(ada, "finished")
    ask("finish", ada, "a", "--reopen")
    shutil.copy(LEAD, "other lead")
    for lead, files in ((LEAD, ("finished", ada, "finished")), ("other lead", (ada, "finished"))):
        for file in files:
            ask("merge", lead, file)
        assert states(lead)["a", "Ada"] == "handed out"
    ask("undo", ada)
    ask("finish", bo, "a")
    ask("merge", LEAD, ada, bo)
    assert ask("merge", LEAD, bo, ada)["documents"] == 0
    assert set(states().values()) == {"finished"}
    ask("undo", LEAD)
    assert set(states().values()) == {"handed out"}


@pytest.mark.slow
def test_a_second_copy_is_no_person(talks, assign, ask, states):
    talks(a=2)
    (ada,) = assign("Ada")
    shutil.copy(ada, "at home")
    work(ada, 1)
    work("at home", 1, CONTRAST)
    ask("merge", LEAD, ada, "at home")
    assert "Ada (other copy)" in ask("annotator", LEAD)["annotators"]
    assert states() == {("a", "Ada"): "started"}


def test_withdrawing_keeps_the_work_and_reassigning_is_one_step(talks, assign, ask, run, states):
    talks(a=3, b=3)
    ada, bo = assign("Ada,Bo", "--overlap", 2, "--blind", "--message", "By Friday")
    work(ada, 1)
    work(bo, 1, CONTRAST, upto=5)
    ask("finish", bo, "b")
    ask("merge", LEAD, ada, bo)
    before = states(), ask("agreement", LEAD), ask("adjudicate", LEAD)
    assert "been with Ada, Bo" in run("withdraw", LEAD, "Bo", "--to", "Ada").err
    (cem,) = ask("withdraw", LEAD, "bo", "--to", "Ada,Cem")["files"]
    after = before[0] | {("a", "Bo"): "withdrawn", ("a", "Cem"): "handed out"}
    assert (states(), ask("agreement", LEAD), ask("adjudicate", LEAD)) == (after, *before[1:])
    assert query(cem, "SELECT message, blind, cycle FROM tasks") == [("By Friday", 1, 1)]
    assert ask("undo", LEAD)["step"] == "Reassign 1 document of Bo" and states() == before[0]
    ask("redo", LEAD)
    work(bo, 2)
    ask("finish", bo, "a")
    assert ask("merge", LEAD, bo)["added"] == 1 and states() == after
    ask("finish", LEAD, "a", "--reopen", "--annotator", "Bo")
    ask("finish", LEAD, "a", "--annotator", "Ada")
    assert states()["a", "Bo"] == "finished" and ask("progress", LEAD)["ready"] == []
    ask("withdraw", LEAD, "Cem")
    assert ask("progress", LEAD)["ready"] == [1]

    ask("withdraw", LEAD, "Ada", "--documents", "b")
    assign("Ada", "--documents", "b")
    assert states()["b", "Ada"] == "handed out"


@pytest.mark.slow
def test_a_slice_of_the_queue_counts_its_own_sentences_and_the_next_slice_joins_it(talks, ask):
    talks(a=6)
    for name, rows in (("first", "1-2"), ("second", "2-4")):
        ask("handout", LEAD, name, "--annotator", "Ada", "--rows", rows)
    assert ask("progress", "first")["rows"][0]["sentences"] == 2
    ask("merge", "first", "second")
    assert ask("progress", "first")["rows"][0]["sentences"] == len(ask("queue", "first")["rows"]) == 4
    (bo,) = ask("withdraw", LEAD, "Ada", "--to", "Bo")["files"]
    assert len(ask("queue", bo)["rows"]) == 4


def test_the_next_cycle_comes_into_the_annotators_file(talks, assign, ask, write, states):
    talks(a=2)
    train()
    (ada,) = assign("Ada")
    work(ada, 1)
    ask("import", ada, write("own.txt", "My own text takes the next number."), "--lang", "en")
    talks(b=2, c=2)
    with opened(LEAD) as db:
        talk = talk_of(db, 3)
        recutting.correct(db, talk, span_in(talk, "song")[0], "tune")
    ask("scheme", LEAD, "TED-MDB")
    ask("guidelines", LEAD, CONTRAST, "--text", "Both sides share a point.")
    weights = train()
    with opened(LEAD) as db:
        suggesting.suggest(db, Script({"so": RESULT}))
    (second,) = assign("Ada")
    assert b"SECRET" not in Path(second).read_bytes()
    before = ask("documents", ada)
    for _ in range(2):
        ask("merge", ada, second)
        assert ask("merge", ada, second)["documents"] == 0
        assert states(ada) == {
            ("a", "Ada"): "started",
            ("b", "Ada"): "handed out",
            ("c", "Ada"): "handed out",
        }
        assert ask("scheme", ada) == ask("scheme", LEAD) and ask("guidelines", ada) == ask("guidelines", LEAD)
        assert (model_of(ada).name, model_of(ada).data) == ("en v2", weights)
        assert len(ask("model", ada)["versions"]) == 1 and ask("stats", ada)["suggestions"] == 4
        ask("undo", ada)
        assert ask("documents", ada) == before
    ask("redo", ada)
    numbers = {row["document"]: row["id"] for row in ask("progress", ada)["rows"]}
    assert numbers["c"] == 3 and ask("check", ada)["ok"]
    work(ada, numbers["b"])
    with opened(ada) as db:
        talk = talk_of(db, 3)
        recutting.correct(db, talk, span_in(talk, "tune")[0], "hymn")
    merged = ask("merge", LEAD, ada)
    assert (merged["added"], merged["corrections"], merged["questions"]) == (2, 1, [])
    assert states()["b", "Ada"] == "started" and len(ask("model", LEAD)["versions"]) == 2
    assert [ask("undo", ada)["step"] for _ in range(6)][-1].startswith("Mark 2 sentences")


@pytest.mark.slow
def test_an_older_cycle_brings_no_model_and_a_later_one_no_answers(talks, assign, ask, run):
    talks(a=2, b=2, c=2)
    train()
    (first,) = assign("Ada", "--documents", "a")
    weights = train()
    work(LEAD, 1)
    with opened(LEAD) as db:
        whole = replace(talk_of(db).relations[0].relation, arg1=((0, 25),), arg2=((29, 40),))
        guidelines.toggle_pin(db, 1, whole)
    (second,) = assign("Ada", "--documents", "b")
    shutil.copy(second, "later")
    ask("merge", second, first)
    assert len(ask("progress", second)["rows"]) == 2 and model_of(second).data == weights
    ask("merge", first, "later")
    assert [query(file, "SELECT count(*) FROM examples") for file in ("later", first)] == [[(1,)], [(0,)]]
    assert "handed out to Bo" in run("merge", second, *assign("Bo")).err


def blind_share(db, only=None):
    share = BlindShare(db, only)
    for document in annotated_documents(db):
        with db.store.read() as connection:
            share.add(document, sentence_extents(connection, [document.id])[document.id])
    return next(share.paragraphs())


def test_blind_and_assisted_work_stay_apart_in_one_file(talks, assign, ask, run):
    def blind():
        return {name: found["pairs"][0]["blind_each"][0] for name, found in agreement().items()}

    def agreement():
        return ask("agreement", LEAD, "--by", "document")["groups"]

    talks(a=2, b=2, c=2, d=2)
    train()
    with opened(LEAD) as db:
        suggesting.suggest(db, Script({"so": RESULT}))
    (ada,) = assign("Ada", "--documents", "a", "--blind")
    ask("merge", ada, *assign("Ada", "--documents", "b", "--blind"))
    assert not any(word in Path(ada).read_bytes() for word in (b"WEIGHTS", b"en v1", RESULT.encode()))
    (assisted,) = assign("Ada", "--documents", "c")
    work(ada, 1)
    assert "“b” is to be annotated blind" in run("merge", ada, assisted).err
    work(ada, 2)
    assert "shows suggestions from here on" in ask("merge", ada, assisted)["warnings"][0]
    assert model_of(ada).name == "en v1" and not ask("annotator", ada)["blind"]
    assert "new hand-out is blind" in run("merge", ada, *assign("Ada", "--blind")).err
    work(ada, 3)
    with opened(ada) as db:
        talk = talk_of(db, 2)
        changed = Relation("Explicit", talk.relations[0].relation.signal, (REASON,))
        annotating.save(db, talk, talk.relations[0], changed, "Edit")
    for number in (1, 2, 3):
        work(LEAD, number)
    ask("merge", LEAD, ada)
    assert list(blind().values()) == [1, 0, 0]
    with opened(LEAD) as db:
        assert "2 (33.3%) had only annotators" in blind_share(db, "Ada")
        assert "Another 2 (33.3%)" in blind_share(db)


@pytest.mark.slow
def test_feedback_goes_to_all_and_keeps_unfinished_blind_work_blind(talks, assign, ask):
    talks(a=2, b=2)
    files = assign("Ada,Bo,Cem", "--overlap", 3, "--blind")
    for file, sense in zip(files, (RESULT, CONTRAST, REASON), strict=True):
        work(file, 1, sense)
    ask("merge", LEAD, *files)
    with opened(LEAD) as db:
        suggesting.suggest(db, Script({"so": RESULT}))
        (document,) = annotated_documents(db)
        (case,) = document.cases
        adjudicating.rule(db, document, case, case.versions["Ada"])
    before = ask("progress", LEAD)
    written = ask("feedback", LEAD, "notes", "--all")["files"]
    assert [ask("annotator", file)["annotator"] for file in written] == ["Bo", "Cem"]
    assert query(written[0], "SELECT count(*) FROM suggestions") == [(0,)]
    assert ask("annotator", written[0])["blind"] and ask("progress", LEAD) == before


def test_a_model_that_has_learned_the_answers_is_named_to_the_lead_and_in_the_agreement(talks, ask):
    talks(a=2, b=2)
    work(LEAD, 1)
    train(sentence("a", 0))
    assert not ask("handout", LEAD, "b", "--annotator", "Bo", "--documents", "b")["warnings"]
    assert "labels in a." in ask("handout", LEAD, "a", "--annotator", "Ada")["warnings"][0]
    work("a", 1)
    ask("merge", LEAD, "a")
    assert ask("agreement", LEAD)["primed"] == 1


@pytest.mark.slow
def test_a_fine_tuned_models_folder_goes_beside_the_hand_out_which_works_without_it(talks, assign, ask):
    talks(a=2, b=2)
    (ada,) = assign("Ada", "--documents", "a")
    with opened(LEAD) as db:
        folder = models_folder(db, "tuned")
    folder.mkdir(parents=True)
    (folder / "model.safetensors").write_bytes(b"tuned")
    model_folders.seal(folder)
    (folder / "pytorch_model.bin").write_bytes(b"a pickle")
    train(parts={CONNECTIVES: "tuned"})
    (second,) = assign("Ada")
    assert sorted(path.name for path in model_of(second).tagger.iterdir()) == [
        "checksums.json",
        "model.safetensors",
    ]
    assert "folder is missing" in ask("merge", ada, shutil.copy(second, "alone"))["warnings"][0]
    assert (model_of(ada).name, model_of(ada).tagger) == ("en v1 without its fine-tuned part", None)
    ask("merge", ada, second)
    assert (model_of(ada).tagger / "model.safetensors").read_bytes() == b"tuned"


def test_a_released_hand_out_shows_its_progress_is_finished_and_takes_the_next_cycle(ask, write, states):
    lead, home = (released(Path(), f"format-3-{name}") for name in ("team", "home"))
    (key,) = states(home)
    assert key in states(lead)
    ask("finish", home, 1)
    ask("merge", lead, home)
    assert states(lead)[key] == "finished"
    ask("import", lead, write("new.txt", "It snowed. We skied."), "--lang", "en")
    ask("merge", home, *ask("assign", lead, "out", "--annotators", key[1], "--blind")["files"])
    assert states(home) == {key: "finished", ("new", key[1]): "handed out"}


class Examiner:
    """Finds every “so”, and calls it a result."""

    def run(self, job, priority, progress=None):
        examples = job.dataset.examples
        ranking = ((RESULT, 0.9),)
        places = [example.words.index("so") for example in examples]
        return Answers(
            predictions=[[Prediction(((n, n + 1),), "Explicit", 0.9, ranking)] for n in places],
            senses=[[ranking] * len(example.labels) for example in examples],
            relations=[],
            seen=[],
        )


def test_each_kind_of_work_is_compared_with_a_model_only_where_that_has_not_learned(
    talks, assign, ask, monkeypatch
):
    monkeypatch.setattr(bias, "locate", lambda encoder: Path())
    talks(a=1, b=1, c=1, imported=1)
    (blind,) = assign("Ada", "--documents", "a", "b", "--blind")
    work(blind, 1, CONTRAST)
    work(blind, 2)
    work(LEAD, 4, origin="import")
    ask("merge", LEAD, blind)
    with opened(LEAD) as db, pytest.raises(bias.OneKindOnly):
        bias.bias(db, Examiner(), annotated_documents(db))
    train(sentence("b", 0))
    (assisted,) = assign("Bo", "--documents", "c")
    work(assisted, 3, origin="en v1")
    ask("merge", LEAD, assisted)
    train(*(sentence(name, 0) for name in "abc"))
    with opened(LEAD) as db:
        found = bias.bias(db, Examiner(), annotated_documents(db))
    assert [(row.model, row.work, row.senses.value, row.senses.scope.cases) for row in found.rows] == [
        ("the starter model", "blind", 50, 2),
        ("the starter model", "assisted by another", 100, 1),
        ("en v1", "blind", 0, 1),
        ("en v1", "assisted by it", 100, 1),
    ]
    assert found.table[0][-2] == "too few to say (2 connectives)" and "left out: 1 blind" in found.about
