"""What is said about a retrain and its figures. The models' answers are scripted."""

import csv
import json
import re
from contextlib import closing
from dataclasses import replace

import pytest
from helpers import REASON, lesson, query, released
from PySide6.QtWidgets import QLabel

from discotool.corpus.training.drift import Corrected, Drift
from discotool.corpus.training.examples import Prediction
from discotool.corpus.training.scoring import Score
from discotool.gui.services.trainer import Trainer
from discotool.gui.widgets.basics import Table
from discotool.models.jobs import Answers, Examine, Retrain, Retrained, Trial
from discotool.project.file.opening import open_project
from discotool.project.models import model_changes, versions
from discotool.project.training import experiments, mistakes, retraining, thorough
from discotool.project.worker import Worker

CONTRAST = "Comparison.Contrast"
SCORE = re.compile(r"\d\.\d|%")


def drift():
    """Of “and”, two are added, one is dropped and one changes its sense. Four other words are added."""
    nothing = Corrected.of([], [], [])
    found = Drift()
    changes = [("and", None, REASON), ("And", None, REASON), ("and", REASON, None), ("and", REASON, CONTRAST)]
    for word, *senses in [*changes, *((word, None, REASON) for word in ("so", "but", "yet", "then"))]:
        old, new = ([Prediction(((1, 2),), "Explicit", 0.9, ((s, 0.9),))] if s else [] for s in senses)
        found.add(("Rain", word, "wind"), old, new, nothing, lambda _: 0.1)
    return found


class Scripted:
    """A runner whose retrains are compared on that many connectives, and whose models make no error."""

    def __init__(self, cases=1, objections=()):
        self.cases, self.objections = cases, list(objections)

    def run(self, job, priority, progress=None):
        if isinstance(job, Examine):
            return self._answers(job.dataset)
        if isinstance(job, Trial):
            return list(map(self._answers, job.tests))
        assert isinstance(job, Retrain)
        cases = self.cases
        return job.starter.data, Retrained(
            objections=self.objections,
            trained_on=20,
            compared_on=40,
            comparison="dev",
            before={"connectives": Score(cases, cases, 3 * cases), "senses": Score(1, 3, 3)},
            after={"connectives": Score(cases, cases, 2 * cases), "senses": Score(2, 3, 3)},
            project_drift=drift(),
            shipped_drift=Drift(),
        )

    def _answers(self, dataset):
        ranking = ((REASON, 1.0),)
        labels = [example.labels for example in dataset.examples]
        return Answers(
            predictions=[[Prediction(x.ranges, "Explicit", 1, ranking) for x in row] for row in labels],
            senses=[[ranking] * len(row) for row in labels],
            relations=[],
            seen=[False] * len(labels),
        )


@pytest.fixture
def db(ask, write, tmp_path):
    ask("import", "p.discotool", write("a.conllu", lesson(size=30)), "--lang", "en")
    with closing(open_project(tmp_path / "p.discotool")) as opened:
        yield opened


@pytest.fixture
def add_tests(ask, write, db):
    def add(size):
        tests = lesson(size=size, verbs=("read", "swam", "waited"))
        ask("import", db.path, write("a_test.conllu", tests), "--lang", "en")

    return add


@pytest.fixture
def window(app, db, monkeypatch, no_network):
    def opened(runner):
        monkeypatch.setattr(Worker, "run", lambda _, *arguments: runner.run(*arguments))
        monkeypatch.setattr(Trainer, "require_encoder", lambda _: None)
        return app.open(db.path).view

    return opened


def retrained(app):
    app.view.trainer.retrain("en")
    app.wait(lambda: "v1" in app.window.notice.text)
    return app.window.notice


def texts(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel))


def test_one_connective_gives_no_score_but_programs_still_get_the_numbers(run, ask, db):
    trained = retraining.train(db, Scripted(1), "en")
    for text in (trained.summary, run("model", db.path).out):
        assert "Connective F1: too few to say (1 connective in 40 dev sentences)" in text
        assert not SCORE.search(text)
    listed = ask("model", db.path)["versions"][0]
    for figures in (trained.figures, listed):
        assert (figures["before"], round(figures["after"], 3), figures["connectives"]) == (0.5, 0.667, 1)


def test_each_measure_is_given_only_with_enough_cases_of_its_own(db):
    summary = retraining.train(db, Scripted(120), "en").summary
    assert "Connective F1 66.7 on 120 connectives in 40 dev sentences, against 50.0 before." in summary
    assert "Sense accuracy: too few to say (3 connectives in 40 dev sentences)." in summary


def test_a_report_of_the_first_release_shows_with_its_scope(run, tmp_path):
    path = released(tmp_path, "format-2-trained")
    query(path, "UPDATE models SET weights = ?", b"not deleted")
    out = run("model", path).out
    assert "Connective F1: too few to say (9 connectives in 9 held-out sentences)" in out


def test_a_report_that_does_not_name_the_changed_senses_still_lists_their_words(db):
    retraining.train(db, Scripted(), "en")
    query(db.path, "UPDATE models SET report = json_remove(report, '$.changed_senses')")
    (version,) = versions.all_versions(db)
    assert str(model_changes.by_words(version.report.changes)["and"][-1]) == "given another sense once"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cases", "title"), [(3, "Connective F1: too few to say (3 con"), (120, "Connective F1 66.7 on 120 con")]
)
def test_the_curve_of_a_thorough_training_of_an_earlier_release_has_its_scope(
    app, db, window, tmp_path, cases, title
):
    retraining.train(db, Scripted(cases), "en")
    tuning = {"base": "bert", "learns": "connectives", "epochs": 2, "seed": 0, "languages": ["en"]}
    tuning["curve"] = [[1, 0.9, 0.25], [2, 0.4, 0.6667]]
    query(db.path, "UPDATE models SET report = json_patch(report, ?)", json.dumps(tuning))
    models = window(Scripted()).models
    app.keys("Ctrl+5")
    models.turn_to(models.thorough)
    models.thorough.chart.save(tmp_path / "curve.svg")
    assert f"{title}nectives in 40 sentences" in (tmp_path / "curve.svg").read_text(encoding="utf-8")


def test_changed_senses_are_counted_and_named_and_nothing_is_cut_short(ask, db):
    summary = retraining.train(db, Scripted(), "en").summary
    assert "adds 6, drops 1 and gives 1 another sense" in summary
    assert "…" not in summary
    (listed,) = ask("model", db.path)["versions"]
    (sense,) = listed["changed_senses"]
    assert (sense["text"], sense["before"], sense["after"], sense["count"]) == ("and", REASON, CONTRAST, 1)
    assert [words["text"] for words in listed["changes"]["other_sense"]] == ["and"]


def test_an_exported_model_carries_none_of_the_examples(db, tmp_path):
    retraining.train(db, Scripted(), "en")
    versions.export_model(db, "en", 1, tmp_path / "m.zip")
    assert b"Rain [" not in (tmp_path / "m.zip").read_bytes()


def test_the_message_is_one_sentence_and_the_rest_is_behind_its_button(app, window):
    window(Scripted(120))
    notice = retrained(app)
    assert notice.text == "en v1 is now in use, trained on 20 sentences."
    app.press(notice, "Show what changed")
    assert "Connective F1 66.7 on 120 connectives" in texts(app.dialog)
    _, *rows = app.dialog.findChild(Table).all_rows()
    assert [row[0] for row in rows] == ["and", "so", "but", "yet", "then"]
    assert rows[0][1] == "added twice; dropped once; changed from Cause.Reason to Contrast once"
    app.dialog.close()


def test_the_reason_for_holding_a_model_back_is_behind_the_button_too(app, window):
    window(Scripted(objections=["It is worse."]))
    notice = retrained(app)
    assert notice.text == "en v1 did not pass its checks, so the starter model stays in use."
    app.press(notice, "Show what changed")
    assert "It is worse." in texts(app.dialog)
    app.dialog.close()


def test_a_thorough_training_of_two_languages_shows_and_uses_both(app, ask, write, db, window, monkeypatch):
    ask("import", db.path, write("b.conllu", lesson(size=20, verbs=("las", "lief"))), "--lang", "de")
    first, second = (retraining.train(db, Scripted(objections=["It is worse."]), tag) for tag in ("en", "de"))
    monkeypatch.setattr(thorough, "train", lambda *_, **__: replace(first, others=(second,)))
    window(Scripted()).trainer.fine_tune(thorough.Request(languages=("en", "de")))
    notice = app.window.notice
    app.wait(lambda: "; de v1 did not pass" in notice.text)
    app.press(notice, "Show what changed")
    assert len(app.dialog.findChildren(Table)) == 2
    app.dialog.close()
    app.press(notice, "Use it anyway")
    assert [version.active for version in versions.all_versions(db)] == [True, True]


def test_the_list_of_versions_gives_each_score_with_its_scope(app, db, window):
    for cases in (1, 120):
        retraining.train(db, Scripted(cases), "en")
    table = window(Scripted()).models.versions.table
    app.keys("Ctrl+5")
    header, *rows = table.all_rows()
    enough, few = (dict(zip(header, row, strict=True)) for row in rows[:2])
    assert enough["Connective F1"] == "50.0 → 66.7 on 120 connectives"
    assert few["Connective F1"] == "too few to say (1 connective)"
    assert (few["Compared on"], few["Sense accuracy"]) == (
        "40 dev sentences",
        "too few to say (3 connectives)",
    )


def test_the_errors_say_how_many_connectives_they_were_found_among(db):
    about = mistakes.mistakes(db, Scripted(), "en").about
    assert "30 connectives in 30 reviewed sentences that it has not learned from" in about


@pytest.mark.parametrize(("size", "shown"), [(5, "too few to say"), (25, "100.0")])
def test_an_experiment_gives_scores_only_on_enough_connectives(db, add_tests, tmp_path, size, shown):
    add_tests(size)
    files = [tmp_path / "t.csv", tmp_path / "t.tex"]
    report = experiments.report(db, Scripted(), experiments.Experiment(test=("en",), seeds=1), files)
    scope = f"{size} connectives in {size} test sentences"
    (row,) = (line for line in report.summary.splitlines() if "gold" in line)
    assert (row.count(shown), scope in report.summary, shown in files[1].read_text()) == (3, True, True)
    record = report.figures["rows"][-1]
    assert (record["f_score"], record["scope"], record["too_few"]) == (1, scope, size < 20)
    with files[0].open(encoding="utf-8-sig") as file:
        assert list(csv.DictReader(file))[-1]["scope"] == scope


@pytest.mark.parametrize("size", [5, pytest.param(25, marks=pytest.mark.slow)])
def test_the_learning_curve_is_drawn_only_on_enough_connectives(app, add_tests, window, tmp_path, size):
    add_tests(size)
    models = window(Scripted()).models
    app.keys("Ctrl+5")
    models.turn_to(models.learning)
    app.press(models.learning, "Measure")
    scope = f"{size} connectives in {size} test sentences"
    app.wait(lambda: "test sentences" in models.learning.message.text())
    if size < 20:
        assert f"Connective F1: too few to say ({scope})" in models.learning.message.text()
        assert not models.learning.save.isEnabled()
    else:
        models.learning.chart.save(tmp_path / "curve.svg")
        assert scope in (tmp_path / "curve.svg").read_text(encoding="utf-8")
