"""With one language chosen in Pairs, no key decides the other side by the way."""

import pytest
from helpers import CONTRAST, REASON, RESULT, Script, all_pairs, mark_of, parallel_project

from discotool.corpus.pairs.quality import Goal
from discotool.corpus.relations.reviews import Status
from discotool.project import history
from discotool.project.pairs import auditing, curated, goals

pytestmark = pytest.mark.usefixtures("no_network")

ENGLISH = "Note: so we left but Ada stayed because it rained and then slept.\nWe ran but Bo won.\nBye."
FRENCH = "Notez que donc on partit mais Ada resta car il pleuvait.\nOn courut mais Bo gagna.\nSalut."
TAGS = {"so": RESULT, "but": CONTRAST, "mais": CONTRAST, "because": REASON, "car": REASON, "then": RESULT}
SCRIPT = Script(TAGS, {"so": "donc", "but": "mais", "because": "car"}, doubts=["because", "car", "then"])


@pytest.fixture
def french(app, tmp_path):
    with parallel_project(tmp_path, ENGLISH, FRENCH, SCRIPT, ("en", "fr")) as db:
        curated.choose(db, "fr")
    app.open(db.path).settle()
    return app


def choose(app, title):
    box = app.view.pairs.queue.filters.curated
    box.setCurrentIndex(box.findText(title))
    box.activated.emit(box.currentIndex())
    app.settle()


def decided(app, side):
    sides = (pair.sides[side] for pair in all_pairs(app.view.project))
    return [found for found in sides if found.accepted or found.rejected or found.status != Status.UNSEEN]


def test_no_key_decides_the_evidence(french):
    project = french.view.project
    for keys in (
        "A A A A Y Y Y Return Return",
        "X X X X X Tab X Tab X",
        "2 Tab 2 Tab 1 T ? : D",
        "O Tab O Tab O Tab O",
        "Up Home Down Tab Up Right Down X Y Return P U",
    ):
        french.view.pairs.controller.go_to_row(0)
        french.keys(*keys.split())
        assert decided(french, 1) and not decided(french, 0), keys
        while not history.next_step(project).name.startswith("Import"):
            history.undo(project)


def test_the_evidence_can_be_edited_after_going_there(french):
    french.keys("N", "Up", "2")
    assert mark_of(french.pair, "but").accepted and not decided(french, 1)
    french.keys("Return", "P")
    assert [side.status for side in french.pair.sides] == [Status.UNSEEN, Status.REVIEWED]
    assert french.view.pairs.state.text().startswith("Reviewed in French.")


def test_enter_stores_only_the_curated_sides_arguments(french):
    french.keys("N", "V")
    french.settle()
    assert [shown.mark.side for shown in french.view.pairs.controller.shown_arguments] == [1]
    french.keys("Return", "P")
    assert mark_of(french.pair, "mais").has_arguments and not decided(french, 0)


def test_the_queue_and_the_target_follow_the_box_and_other_programs(french, ask):
    controller = french.view.pairs.controller
    goals.set_goal(french.view.project, Goal("fr", 0.95))
    french.keys("Return")
    choose(french, "Curate English alone")
    assert (controller.queue.ids, french.cursor.side) == ([1, 2, 3], 0)
    assert french.view.pairs.queue.goal.about.text() == "English, target 95"
    choose(french, "Curate both languages")
    french.keys("Return")
    assert {side.status for side in all_pairs(french.view.project)[1].sides} == {Status.REVIEWED}
    ask("queue", french.view.project.path, "--curate", "fr")
    french.wait(lambda: controller.queue.ids == [3])
    assert french.view.pairs.queue.filters.curated.currentText() == "Curate French alone"


def test_an_audit_opens_in_its_own_language(french):
    french.view.pairs.show_only(auditing.draw(french.view.project, "suggested", "en", 2).to_review)
    assert french.pair.curated_sides == [0] and "decides only English" in french.said
