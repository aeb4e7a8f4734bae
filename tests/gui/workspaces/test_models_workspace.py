"""The Models workspace and the learned proposals in Talk, in the real window with the real encoder."""

import pytest
from helpers import lesson, record, tiny_bert

from discotool.corpus.text.spans import span_text
from discotool.gui.workspaces.talk.cursor import is_gap
from discotool.project.models import versions
from discotool.project.training import thorough
from discotool.project.training.curves import Curve

pytestmark = pytest.mark.usefixtures("encoder")


@pytest.fixture
def models(app, ask, write, tmp_path):
    ask("import", "p.discotool", write("a_train.conllu", lesson()), "--lang", "en")
    app.open(tmp_path / "p.discotool").keys("Ctrl+5")
    return app.view.models


def states(models):
    table = models.versions.table
    return [(table.item(y, 1).text(), table.item(y, 2).text()) for y in range(table.rowCount())]


def test_errors_open_their_cases_and_a_learning_curve_needs_enough_of_them(app, models):
    models.turn_to(models.errors)
    app.press(models.errors, "Check")
    table = models.errors.connectives
    app.wait(table.rowCount)
    rows = list(table.all_rows())
    assert rows[1][0] == "blick" and sum(filter(None, rows[1][1:4])) == 60
    table.setFocus()
    table.setCurrentCell(0, 2)
    app.keys("Return")
    assert len(app.view.pairs.controller.queue.ids) == rows[1][2] > 30

    app.keys("Ctrl+5")
    models.turn_to(models.learning)
    app.press(models.learning, "Measure")
    app.wait(lambda: "held-out" in models.learning.message.text())
    assert "too few to say" in models.learning.message.text()


def test_a_retrain_starts_by_itself_and_versions_are_restored_and_deleted(app, models):
    app.wait(lambda: app.view.scheduler.available)
    models.versions.when.setCurrentText("After every")
    assert app.view.trainer.every == 50
    app.wait(lambda: states(models) == [("v1", "in use"), ("starter", "")])
    app.wait(lambda: not app.view.trainer.is_retraining)
    models.versions.table.selectRow(1)
    app.press(models.versions, "Use this")
    app.wait(lambda: states(models) == [("v1", ""), ("starter", "in use")])
    models.versions.table.selectRow(0)
    app.press(models.versions, "Delete")
    app.press(app.dialog, "Delete")
    app.wait(lambda: models.versions.table.rowCount() == 1)
    assert states(models) == [("starter", "in use")]


def test_thorough_training_is_estimated_stopped_and_resumed(app, models, tmp_path):
    page, db = models.thorough, app.view.project
    app.window.actions_by_id["train_thoroughly"].trigger()
    page.base.setText(str(tiny_bert(tmp_path / "tiny")))
    page.epochs.setValue(60)
    app.press(page, "Estimate")
    app.wait(lambda: "an epoch" in page.message.text())
    app.press(page, "Start")
    app.wait(lambda: len(thorough.curve(db).points) > 1)
    app.press(app.window.tasks, "Stop")
    app.wait(page.resume.isVisible)
    app.press(page, "Resume")
    app.wait(lambda: "en v1 did not pass" in app.window.notice.text)
    (version,) = versions.all_versions(db)
    assert (
        Curve.of(version.report).cases
        == version.report.fine_tuning.scored_cases
        == version.report.compared_on
    )
    page.chart.save(tmp_path / "curve.png")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_models_offer_arguments_and_fill_gaps(app, ask, write, tmp_path):
    text = "I stayed at home. It was raining hard. She said that she would come if the rain stopped."
    ask("import", "p.discotool", write("talk.txt", text), "--lang", "en")
    ask("suggest", "p.discotool")
    app.open(tmp_path / "p.discotool").keys("Ctrl+2", "Space")
    annotator = app.view.talk.controller
    app.wait(lambda: annotator.here.guess)
    app.wait(lambda: app.window.tasks.idle)
    offers = annotator.offers()
    assert is_gap(annotator.here.focus)
    assert [chance is not None for _, chance, _ in offers] == [True] * 3
    assert "Contingency.Cause.Reason" in [sense for sense, _, word in offers[:3] if word]
    app.keys("Return")
    stored = annotator.here.talk.relations[0].relation
    assert (stored.type, stored.senses, stored.inserted) == ("Implicit", offers[0][:1], offers[0][2:])

    (condition,) = (item.relation for item in annotator.here.talk_side.items if item.relation.signal)
    # The rules would begin Arg1 at “She said”.
    assert span_text(condition.arg1, text).removeprefix("that ") == "she would come"
    assert span_text(condition.arg2, text) == "the rain stopped"


def test_a_retrain_learns_arguments_and_implicit_senses(ask, write):
    text, records = "", []

    def add(words):
        nonlocal text
        text += words
        return f"{len(text) - len(words)}..{len(text)}"

    for number in range(70):
        first = add(f"Anna sang {number} songs")
        add(" at the fair ")
        signal, _, second = add("but"), add(" "), add("Boris slept")
        add(" at home. ")
        records.append(record("Explicit", signal, "Comparison.Contrast", first, second))
        records.append(
            record("Implicit", "", "Expansion.Disjunction", second, add(f"Clara read {number} books"))
        )
        add(".\n")
    write("talks/raw/a.txt", text)
    write("talks/ann/a.txt", "\n".join(records))
    ask("import", "p.discotool", "talks", "--lang", "en")
    result = ask("train", "p.discotool", "--lang", "en")
    for measure in ("arguments", "implicit"):
        assert result[f"{measure}_before"] < 0.5 < result[f"{measure}_after"]
