"""On the way to a target the model learns by itself, and the random checks go on counting."""

from dataclasses import replace

import pytest
from helpers import CONJUNCTION, CONTRAST, Script, all_pairs, mark_of, pair_of
from untrained import Untrained

from discotool.corpus.pairs.quality import Goal
from discotool.project.file.opening import creating
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.models import versions
from discotool.project.pairs import curating, goals, suggesting
from discotool.project.training import retraining

RIGHT = Script({"but": CONTRAST}, near=False)
WRONG = Script({"but": CONTRAST, "and": CONJUNCTION}, near=False)


def project(write, script, count=45):
    lines = (f"Day {n} came but Jo and Al left ." for n in range(count))
    text = write("en.txt", "\n\n".join(lines))
    with creating(text.with_name("p.discotool")) as db:
        import_paths(db, ImportRequest(paths=[text], languages=["en"], split="train", force=True))
        suggesting.suggest(db, script)
        goals.set_goal(db, Goal("en", 0.99))
        yield db


@pytest.fixture
def db(write):
    yield from project(write, WRONG)


def review(db, ids):
    for id_ in ids:
        pair = pair_of(db, id_)
        if len(pair.sides[0].marks) > 1:
            curating.reject(db, pair, [mark_of(pair, "and")])
        curating.accept_pair(db, pair_of(db, id_))


def read(db, others):
    """Reviews four checks and so many other rows. Returns the checks."""
    drawn = goals.standing(db).to_check
    review(db, [*drawn[:4], *[pair.id for pair in all_pairs(db) if pair.id not in drawn][:others]])
    return drawn[:4]


def retrain(db, script, *objections):
    runner = Untrained(*objections, script=script)
    report = retraining.train(db, runner, "en")
    suggesting.suggest(db, runner)
    return runner.taught[0], report


def precision(db):
    now = goals.standing(db, draws=False)
    return now.quality.checks, now.findings.shares["precision"].value


def test_the_checks_are_not_learnt_and_score_each_model_in_use(db):
    checks = read(db, 20)
    waiting = goals.standing(db, draws=False).to_check
    assert precision(db) == (4, 0.5)
    taught, report = retrain(db, RIGHT)
    assert len(taught) == 20
    assert taught.isdisjoint(pair_of(db, id_).sides[0].words for id_ in checks)
    assert "Not learnt: 4 sentences" in report.warnings[0]
    assert precision(db) == (4, 1)
    review(db, waiting)
    assert precision(db) == (6, 1)
    retrain(db, WRONG)
    assert precision(db) == (6, 0.5)
    versions.use(db, "en", 1)
    suggesting.suggest(db, RIGHT)
    assert precision(db) == (6, 1)


def test_a_check_that_is_being_corrected_is_not_learnt(db):
    read(db, 20)
    pair = pair_of(db, goals.standing(db, draws=False).to_check[0])
    curating.reject(db, pair, [mark_of(pair, "and")])
    taught, _ = retrain(db, RIGHT)
    assert pair.sides[0].words not in taught


def test_a_held_back_model_that_is_used_anyway_is_scored_too(db):
    read(db, 20)
    retrain(db, RIGHT, "It is worse.")
    assert precision(db) == (4, 0.5)
    versions.use(db, "en", 1)
    suggesting.suggest(db, RIGHT)
    assert precision(db) == (4, 1)


def test_checks_that_a_small_retrain_needs_are_learnt_and_start_afresh(db):
    read(db, 17)
    taught, _ = retrain(db, RIGHT)
    assert (len(taught), precision(db)) == (21, (0, None))


def test_a_retrain_without_a_target_learns_the_checks(db):
    read(db, 20)
    goal = goals.current_goal(db)
    goals.set_goal(db, None)
    taught, _ = retrain(db, RIGHT)
    goals.set_goal(db, goal)
    assert (len(taught), precision(db)) == (24, (0, None))


def test_a_check_that_is_riskier_than_all_the_rest_is_learnt_and_never_counts_again(db):
    checks = read(db, 20)
    for pair in all_pairs(db):
        if pair.status == "unseen" and pair.id not in checks:
            curating.reject(db, pair, [mark_of(pair, "and")])
    assert precision(db)[0] == 0
    taught, _ = retrain(db, WRONG)
    assert taught.issuperset(pair_of(db, id_).sides[0].words for id_ in checks)
    assert precision(db) == (0, None)


def test_the_intervals_grow_and_end_near_the_target(db):
    now = replace(goals.standing(db), unread=1000)

    def is_due(reviewed, new, now=now):
        ready = replace(retraining.readiness(db, "en"), reviewed=reviewed, new=new)
        return retraining.is_due(ready, now)

    last, counts = 0, []
    for reviewed in range(420):
        if is_due(reviewed, reviewed - last):
            counts.append(last := reviewed)
    assert counts == [40, 80, 120, 179, 268, 401]
    near = replace(now, quality=replace(now.quality, to_read=10))
    for other in (None, near, replace(now, waiting=1), replace(now, goal=Goal("en", 0.9, "AG en"))):
        assert not is_due(40, 40, other)


@pytest.fixture
def reading(app, encoder, write):
    """The window, one review before the first retrain. The next model finds no “and”."""
    for db in project(write, WRONG, 90):
        read(db, 35)
    app.open(db.path)
    runner = app.view.scheduler.worker = Untrained(script=RIGHT)
    app.wait(lambda: app.view.scheduler.available)
    app.view.pairs.controller.go_to_goal()
    return runner


def test_the_window_retrains_by_default_and_leaves_the_row_on_screen_alone(app, reading):
    app.keys("Return")
    shown = app.pair
    app.wait(lambda: "en v1 is now in use" in app.said)
    app.settle()
    assert not app.window.notice.isVisible()
    assert (app.pair.id, app.pair.sides) == (shown.id, shown.sides)
    unread = [pair for pair in all_pairs(app.view.project) if pair.status == "unseen"]
    assert [pair.id for pair in unread if len(pair.sides[0].marks) > 1] == [shown.id]
    app.keys("Return")
    assert len(pair_of(app.view.project, shown.id).sides[0].accepted) == 2


def test_a_retrain_that_the_curator_asks_for_changes_the_row_on_screen(app, reading):
    app.view.trainer.set_every(0)
    app.keys("Return")
    app.view.model_status.refresh()
    assert not app.view.trainer.is_retraining
    app.keys("Ctrl+R")
    app.wait(lambda: len(app.pair.sides[0].marks) == 1)
    assert len(reading.taught) == 1
