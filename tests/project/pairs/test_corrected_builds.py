"""A person's corrections never cost AG or PJ a sentence, and Enter keeps the labels of a sample."""

import json
from dataclasses import replace

import pytest
from helpers import CONTRAST, RESULT, Script, connectives, mark_of, pair_of, parallel_project, piece_of

from discotool.corpus.pairs.quality import Goal
from discotool.corpus.pairs.recipes import Recipe
from discotool.models.jobs import AlignAsPaper
from discotool.project.exporting import ExportRequest, export
from discotool.project.pairs import auditing, building, curating, goals, suggesting
from discotool.project.pairs.connective_lists import set_connective_list
from discotool.project.pairs.corpus_reader import CorpusReader
from discotool.store.pairs import queue

LINES = [
    ("a so b when c", "a yani b iken c"),
    ("d although e yet f", "d rağmen e oysa f"),
    ("g but h", "g fakat h"),
    ("i so j", "i j"),
]
TAGS = {"so": RESULT, "yani": RESULT, "although": CONTRAST, "rağmen": CONTRAST, "but": CONTRAST}
LINKS = {"so": "yani", "although": "rağmen", "but": "fakat", "when": "iken"}


class WithPaperLinks(Script):
    def run(self, job, priority, progress=None):
        if isinstance(job, AlignAsPaper):
            return super().run(replace(self.last_job, to_tag=[]), priority).alignments
        self.last_job = job
        return super().run(job, priority)


SCRIPT = WithPaperLinks(TAGS, LINKS, near=False, doubts=["although", "rağmen"], almost={"oysa": 0.45})


@pytest.fixture
def db(tmp_path):
    """AG has the first two pairs, and PJ the third."""
    with parallel_project(tmp_path, *("\n".join(side) for side in zip(*LINES, strict=True)), SCRIPT) as db:
        set_connective_list(db, "tr", ["yani", "rağmen"])
        yield db


def built(db, method="ag", **settings):
    return building.build(db, SCRIPT, method, "tr", Recipe(**settings))


def ids(build):
    return [kept.pair_id for kept in build.kept]


def add(db, side, word):
    curating.add(db, pair_of(db), side, piece_of(pair_of(db), side, word))


def reject(db, *words, number=1):
    curating.reject(db, pair_of(db, number), [mark_of(pair_of(db, number), word) for word in words])


def unlink(db):
    pair = pair_of(db)
    curating.toggle_link(db, pair, piece_of(pair, 0, "so"), piece_of(pair, 1, "yani"))


def resize(db):
    pair = pair_of(db)
    curating.resize(db, pair, mark_of(pair, "yani"), piece_of(pair, 1, "b"))


def retrain(db, script):
    with db.store.write() as connection:
        queue.make_stale(connection)
    suggesting.suggest(db, script)


@pytest.mark.parametrize(
    ("correct", "labels"),
    [
        (lambda db: add(db, 1, "iken"), ["yani", "iken"]),
        (lambda db: add(db, 0, "when"), ["yani"]),
        (lambda db: reject(db, "yani"), []),
        (lambda db: reject(db, "so"), ["yani"]),
        (lambda db: reject(db, "so", "yani"), []),
        (lambda db: curating.deny_counterpart(db, pair_of(db), mark_of(pair_of(db), "so"), None), ["yani"]),
        (unlink, ["yani"]),
        (resize, ["b"]),
    ],
)
def test_a_corrected_sentence_stays_in_ag_without_projections(db, tmp_path, correct, labels):
    correct(db)
    request = ExportRequest(output=tmp_path / "out", language="tr", subset="ag", recipe=Recipe(drop_share=1))
    figures = export(db, request).figures["build"]
    assert connectives(tmp_path / "out/tur.pdtb.pag_train.tok") == [*labels, "rağmen"]
    assert (figures["kept"], figures["corrected"]) == (2, 1)
    assert figures["pairs"] - sum(step["removed"] for step in figures["steps"]) == 2


def test_a_sentence_stays_when_enter_leaves_out_its_tentative_label(db):
    curating.accept_pair(db, pair_of(db, 2))
    curating.accept_pair(db, pair_of(db, 3))
    assert (ids(built(db, drop_share=1)), ids(built(db, "pj"))) == ([1, 2], [3])


def test_a_review_brings_in_no_sentence_that_the_recipe_never_had(db):
    add(db, 1, "iken")
    curating.accept_pair(db, pair_of(db, 4))
    assert (ids(built(db)), ids(built(db, "pj"))) == ([1, 2], [3])


def test_a_corrected_sentence_stays_once_the_model_has_learnt_the_correction(db):
    add(db, 1, "iken")
    reject(db, "rağmen", number=2)
    tags = {word: sense for word, sense in TAGS.items() if word != "rağmen"} | {"iken": RESULT}
    retrain(db, Script(tags, LINKS, near=False))
    assert ids(built(db)) == [1, 2]


def test_the_recipe_and_the_card_count_corrected_sentences_apart(db, tmp_path, run):
    add(db, 1, "iken")
    said = run("export", db.path, "out", "--lang", "tr", "--subset", "ag", "--format", "release").out
    assert "1  Kept, because a person corrected it" in said
    assert json.loads((tmp_path / "out/tr.ag.recipe.json").read_bytes())["corrected"] == 1
    assert "1 sentence that a person corrected" in (tmp_path / "out/README.md").read_text(encoding="utf-8")


def test_the_papers_recipe_drops_a_corrected_sentence_and_says_so(db, monkeypatch):
    monkeypatch.setattr(building, "prepare_encoder", lambda *_: None)
    add(db, 1, "iken")
    build = built(db, paper=True)
    assert (ids(build), build.figures["corrected"]) == ([2], 0)
    assert "1 sentence that a person corrected" in build.warnings[0]


def test_the_list_that_was_checked_can_be_exported_after_a_retrain(db):
    building.send_to_queue(db, built(db))
    retrain(db, Script({**TAGS, "iken": RESULT, "fakat": CONTRAST}, LINKS, near=False))
    assert ids(built(db)) == [2, 3]
    build = built(db, as_listed=True)
    assert (ids(build), build.figures["listed"], build.steps[-1].removed) == ([1, 2], 1, 1)


def test_a_sample_of_ag_notes_no_projection(db):
    add(db, 0, "when")
    audit = auditing.draw(db, "ag", "tr", 9)
    assert [len(check.noted.labels) for check in audit.drawn.sample] == [1, 1]


def captions(app):
    return [caption.text for caption in app.view.pairs.canvas.page.captions(app.cursor)]


def accepted(db, number):
    side = pair_of(db, number).sides[1]
    return [side.text_of(mark.span) for mark in side.accepted]


def test_enter_keeps_a_tentative_label_of_an_ag_sample_and_no_hint(db, app, no_network):
    auditing.draw(db, "ag", "tr", 9)
    app.open(db.path).view.pairs.controller.reread(2)
    shown = captions(app)
    app.keys("Return")
    assert accepted(db, 2) == ["rağmen"]
    assert shown[-2:] == ["in AG · Contrast", "Contrast?"]
    assert auditing.all_audits(db)[0].figures["precision"]["value"] == 1


@pytest.mark.parametrize(("shown", "target", "kept"), [("PJ tr", "", 1), ("", "PJ tr", 1), ("", "", 0)])
def test_enter_keeps_a_projection_of_pj_in_its_list_and_under_its_target(db, shown, target, kept):
    building.send_to_queue(db, built(db, "pj"))
    goals.set_goal(db, Goal("tr", 0.95, target))
    (pair,) = CorpusReader(db, lambda: shown).pairs([3])
    curating.accept_pair(db, pair)
    assert accepted(db, 3) == ["fakat"] * kept


def test_a_sentence_that_is_curated_alone_keeps_its_labels_and_its_place_in_ag(db):
    wanted = building.send_to_queue(db, built(db))
    add(db, 1, "iken")
    for pair in CorpusReader(db, lambda: wanted.picked).pairs([1, 2]):
        curating.accept_pair(db, replace(pair, curated_language="tr"))
    assert (accepted(db, 2), pair_of(db, 2).sides[0].status) == (["rağmen"], "unseen")
    assert (ids(built(db)), built(db).corrected) == ([1, 2], 1)
