"""The AG and PJ recipes, the list of connectives, and the queue's filters and orders."""

import csv
import json

import pytest
from helpers import CONTRAST, RESULT, Script, connectives, mark_of, pair_of, parallel_project, sample, tree

from discotool.corpus.errors import ModelFailure
from discotool.corpus.pairs.pair import Order, QueueFilter
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.relations.connective_lists import ConnectiveList
from discotool.project.pairs import browsing, building, curating, goals, suggesting
from discotool.project.pairs.connective_lists import connective_list, set_connective_list

LINES = [
    ("a so b", "a yani b"),
    ("c but d", "c fakat d"),
    ("e so f", "e f"),
    ("no word", "hiç yok"),
    *((f"x and y{n}", f"x ve y{n}") for n in range(4)),
]
SCRIPT = Script({"so": RESULT, "yani": RESULT, "but": CONTRAST}, {"so": "yani", "but": "fakat"}, score=0.9)


@pytest.fixture
def db(tmp_path):
    with parallel_project(tmp_path, *("\n".join(side) for side in zip(*LINES, strict=True)), SCRIPT) as db:
        set_connective_list(db, "tr", ["Yani", "fakat", "ve"])
        yield db


def removed(db, method, **settings):
    built = building.build(db, SCRIPT, method, "tr", Recipe(**settings))
    return [step.removed for step in built.steps], len(built.kept)


def test_each_step_counts_what_it_removes(db):
    assert removed(db, "ag") == ([0, 0, 2, 1, 2], 3)
    assert removed(db, "pj") == ([0, 0, 7, 0, 0], 1)
    assert removed(db, "ag", need_candidate=False, drop_share=1) == ([0, 0, 2, 0, 4], 2)
    assert removed(db, "ag", threshold=0.95) == ([0, 8, 0, 0, 0], 0)


def test_curators_overrule_scores_and_projections(db):
    curating.accept_pair(db, pair_of(db))
    assert removed(db, "ag", threshold=0.95) == ([0, 7, 0, 0, 0], 1)
    curating.reject(db, pair_of(db, 2), [mark_of(pair_of(db, 2), "fakat")])
    (kept,) = building.build(db, SCRIPT, "pj", "tr", Recipe()).kept
    assert (kept.pair_id, kept.projections) == (2, ())


def test_an_export_has_the_projections_and_its_recipe_and_a_seed_repeats_it(db, ask, tmp_path):
    report = ask("export", db.path, "pj", "--lang", "tr", "--subset", "pj")
    assert connectives(tmp_path / "pj/tur.pdtb.ppj_train.tok") == ["fakat"]
    assert report["build"]["connective_token_share"] == pytest.approx(1 / 3)
    recipe = json.loads((tmp_path / "pj/tr.pj.recipe.json").read_bytes())
    assert (recipe["recipe"]["seed"], recipe["models"]["current"]["tr"][:7]) == (0, "starter")
    for folder, seed in enumerate((1, 1, 2, 3, 4)):
        ask("export", db.path, folder, "--lang", "tr", "--subset", "ag", "--seed", seed)
    assert tree(tmp_path / "0") == tree(tmp_path / "1")
    assert len({tree(tmp_path / str(folder))["tur.pdtb.pag_train.tok"] for folder in range(5)}) > 1
    assert (
        ask("export", db.path, "pdtb", "--lang", "tr", "--subset", "pj", "--format", "pdtb")["relations"] == 1
    )
    assert ask("export", db.path, "ag.tmx", "--lang", "tr", "--subset", "ag", "--format", "tmx")["pairs"] == 3


def test_the_list_grows_with_reviews_and_keeps_its_edits(db, ask, write):
    curating.add(db, pair_of(db, 4), 1, pair_of(db, 4).sides[1].tokens[0])
    assert sorted(connective_list(db, "tr")) == ["fakat", "hiç", "ve", "yani"]
    listed = ask(
        "connectives", db.path, "--lang", "tr", "--set", write("l", "\ufeffya…ya da\t7\r\n\r\nVE\r\n")
    )
    assert sorted(listed["connectives"]) == ["ve", "ya", "ya da"]


def test_candidates_are_whole_words_however_cut():
    words = "İÇİN", "但", "是", "amaç", "bu", "yüzden"
    assert list(ConnectiveList(["için", "但是", "ama", "bu yüzden"]).candidates(words)) == [
        (0, 1),
        (1, 3),
        (4, 6),
    ]


def test_the_paper_preset_links_anew_and_leaves_the_project_alone(ask, write, encoder, second_encoder):
    files = (write(tag, "\n".join(sample(tag).read_text("utf-8").split("\n")[:4])) for tag in ("en", "tr"))
    ask("import", "p.discotool", *files, "--lang", "en,tr")
    ask("suggest", "p.discotool")
    before = ask("stats", "p.discotool")
    own, paper = (
        ask("export", "p.discotool", "out", "--lang", "tr", "--subset", "ag", "--overwrite", *more)["build"][
            "steps"
        ][1]
        for more in ([], ["--preset", "paper"])
    )
    assert (own["removed"], paper["setting"], ask("stats", "p.discotool")) == (0, "0.85", before)
    assert paper["removed"] > 0


def test_the_queue_filters_and_orders(db):
    def ids(**wanted):
        return browsing.pair_ids(db, QueueFilter(**wanted))

    assert (ids(connective="YANİ"), ids(sense="Comparison"), ids(sense="Contingency.Cau")) == ([1], [2], [])
    assert (len(ids(document="TR_1")), ids(document="zh")) == (8, [])
    curating.set_sense(db, pair_of(db, 3), [mark_of(pair_of(db, 3), "so")], CONTRAST)
    assert ids(connective="so", sense=CONTRAST) == [3]
    curating.accept_pair(db, pair_of(db))
    assert (ids(order=Order.DISAGREEMENT)[:3], ids(order=Order.CONFIDENCE)[:2]) == ([2, 3, 1], [2, 1])
    assert ids(order=Order.RANDOM) != sorted(ids(order=Order.RANDOM)) == ids()


def choose(box, value):
    box.setCurrentIndex(box.findData(value))


def test_a_build_is_made_curated_and_reopened_in_the_window(db, app, no_network):
    app.open(db.path).keys("Ctrl+E")
    dialog = app.dialog
    assert not dialog.recipe.isVisible()
    choose(dialog.subset, "pj")
    app.wait(lambda: dialog.recipe.built)
    assert dialog.recipe.table.item(3, 2).text() == "7"
    app.press(dialog, "Send")
    app.window.close_project()
    assert app.open(db.path).view.pairs.controller.queue.ids == [2]
    goals.set_goal(db, Goal("tr", 0.95, "PJ tr"))
    app.activate()
    app.keys("Ctrl+E")
    assert (app.dialog.subset.currentData(), app.dialog.recipe.recipe) == ("pj", Recipe(as_listed=True))
    app.dialog.reject()


def test_the_window_releases_ag_with_its_recipe_and_offers_the_same_again(db, app, no_network, tmp_path):
    app.open(db.path).keys("Ctrl+E")
    choose(app.dialog.subset, "ag")
    choose(app.dialog.format, "release")
    app.wait(lambda: app.dialog.recipe.built)
    # Export does not wait for the steps of the changed recipe.
    app.dialog.recipe.share.setValue(0)
    app.dialog.confirm.click()
    app.settle()
    assert "The recipe AG kept 5 of" in (tmp_path / "p-ag-tr-release/README.md").read_text(encoding="utf-8")
    app.activate()
    app.keys("Ctrl+E")
    assert (app.dialog.subset.currentData(), app.dialog.recipe.recipe) == ("ag", Recipe(drop_share=0))
    choose(app.dialog.subset, "curated")
    assert (app.dialog.recipe.built, app.dialog.languages.isVisible()) == (None, True)
    app.dialog.reject()


def test_the_page_the_table_and_json_lines_have_just_the_sentences_of_a_build(db, ask, tmp_path):
    for kind, name in (("html", "p.html"), ("bilingual", "p.csv"), ("jsonl", "p.jsonl")):
        report = ask("export", db.path, name, "--lang", "tr", "--subset", "pj", "--format", kind)
        assert report["build"]["kept"] == 1 and not any("Left out" in note for note in report["warnings"])
    page = (tmp_path / "p.html").read_text(encoding="utf-8")
    assert "fakat" in page and 'lang="en" dir="ltr"' in page and "yani" not in page
    (row,) = csv.DictReader((tmp_path / "p.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["Source connective"], row["Target connective"], row["Link"]) == ("but", "fakat", "linked")
    _, document = map(json.loads, (tmp_path / "p.jsonl").read_text(encoding="utf-8").splitlines())
    (sentence,), (label,) = document["sentences"], document["suggestions"]
    assert document["text"][sentence["start"] : sentence["end"]] == "c fakat d"
    assert (label["origin"], label["senses"]) == ("projection", [CONTRAST])
    ask("export", db.path, "ag.jsonl", "--lang", "tr", "--subset", "ag", "--format", "jsonl")
    (tagged,) = json.loads((tmp_path / "ag.jsonl").read_bytes().splitlines()[1])["suggestions"]
    assert tagged.keys() == label.keys() and tagged["confidence"] > 0.5


def test_the_window_follows_the_order_and_a_connective(db, app, no_network):
    app.open(db.path)
    box = app.view.pairs.queue.filters.boxes["order"]
    box.setCurrentIndex(2)
    box.activated.emit(2)
    app.keys("Return")
    assert app.pair.id == 3
    app.keys("Ctrl+K")
    app.type("yani")
    app.keys("Return")
    assert (app.view.pairs.controller.queue.ids, app.view.pairs.canvas.hasFocus()) == ([1], True)


class Allergic(Script):
    def run(self, job, priority, progress=None):
        if any(self.word in words for batch in job.to_tag for words in batch.sentences):
            raise ModelFailure("No.")
        return super().run(job, priority, progress)


def test_suggest_passes_a_bad_pair_by_but_not_broken_models(tmp_path):
    runner = Allergic({"so": RESULT})
    with parallel_project(tmp_path, "a so\nbad so\nc so", "x\ny\nz") as db:
        runner.word = "so"
        with pytest.raises(ModelFailure):
            suggesting.suggest(db, runner)
        runner.word = "bad"
        assert suggesting.suggest(db, runner).warnings == ["The models failed on pair 2, so it was skipped."]
        assert [len(pair_of(db, n).sides[0].marks) for n in (1, 2, 3)] == [1, 0, 1]
