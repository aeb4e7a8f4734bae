"""Counterparts in the window: the panel, its keys, the list, and the statistics that open their cases."""

import pytest
from helpers import CONTRAST, RESULT
from linked_talk import AND, SO, linked_project, links, review_both

from discotool.project.file.opening import set_setting


@pytest.fixture
def talk(app, tmp_path, no_network):
    with linked_project(tmp_path) as db:
        review_both(db)
        set_setting(db, "download declined", True)
    app.window.resize(1280, 720)
    app.open(tmp_path / "p.discotool").keys("Ctrl+2")
    return app.view.talk


def focus(talk):
    return talk.controller.here.focus.relation


def test_one_key_confirms_changes_or_removes_a_link(app, talk):
    app.keys("N", "N")
    panel = talk.counterpart
    assert focus(talk) == AND
    assert (panel.relation.text(), panel.senses.text()) == ("Explicit · ama", "Contrast")
    app.keys("=")
    assert (panel.state.text(), panel.relation.text()) == ("a candidate", "EntRel")
    assert "and ama" in links(app.view.project)
    app.keys("K")
    assert "and Gece!" in links(app.view.project)
    app.keys("Shift+L")
    assert (panel.state.text(), panel.relation.text()) == ("confirmed", "No counterpart")
    app.keys("Ctrl+Z", "Ctrl+Z")
    app.settle()
    app.keys("K", "L")
    assert "and ama!" in links(app.view.project)
    assert focus(talk).senses == (CONTRAST,)


def test_a_new_sense_is_offered_to_the_counterpart(app, talk):
    app.keys("N")
    assert (focus(talk), talk.counterpart.give.isVisible()) == (SO, False)
    app.keys("S")
    app.type("contrast")
    app.keys("Return")
    assert "Its counterpart is Cause.Result" in app.said
    app.keys("Ctrl+L")
    assert [case.couple.differences for case in talk.lists.counterparts.rows][:2] == [
        ("type", "sense"),
        ("sense",),
    ]
    app.keys("Esc", "+", "L")
    assert (talk.controller.here.side, focus(talk).senses) == (1, (CONTRAST,))
    app.keys("Ctrl+Z")
    app.settle()
    assert talk.controller.here.talk_view.talk_side(1).talk.relations[0].relation.senses == (RESULT,)


def test_a_count_of_the_translation_statistics_opens_its_cases(app, talk):
    statistics = app.view.statistics
    app.keys("Ctrl+6")
    statistics.list.setCurrentRow(4)
    app.settle()
    page = statistics.page
    assert "Explicit becomes implicit: too few to say" in page.message.text()
    page.chart.picked.emit((0, page.tally.header.index("Implicit")))
    assert list(page.cases.all_rows())[1][:4] == ("so", "Cause.Result", "Implicit", "Cause.Result")
    page.cases.activated.emit(page.cases.model().index(0, 0))
    assert talk.isVisible()
    assert focus(talk) == SO
