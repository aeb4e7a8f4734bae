"""The demo's first screen and its hints."""

from helpers import shown

from discotool.gui.actions.menus.window import WORKSPACES
from discotool.project.importing.demo import create_demo


def test_the_demo_opens_on_a_connective_linked_to_its_translation(app, encoder):
    app.open(create_demo())
    app.wait(lambda: not app.pair.unread)
    assert (app.pair.id, shown(app.pair)) == (1, [("because", "çünkü", "agree")])
    assert app.cursor.focus.origin.startswith("starter") and not app.cursor.focus.tentative


def test_each_workspace_has_its_own_hints_and_keeps_its_place_in_them(app, no_network):
    path = create_demo()
    tour = app.open(path).view.tour
    app.press(tour, "Next")
    texts = []
    for workspace in WORKSPACES:
        app.window.actions_by_id[f"show_{workspace}"].trigger()
        assert tour.isVisible()
        texts.append(tour.text.text())
    assert len(set(texts)) == len(WORKSPACES)
    app.press(tour, "Close")
    assert not tour.isVisible()
    app.keys("Ctrl+2", "Space")
    assert "Arg1 is amber" in tour.text.text()
    app.keys("Ctrl+1")
    app.window.close_project()
    assert app.open(path).view.tour.text.text() == texts[0]
