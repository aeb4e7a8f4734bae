"""Documents are broken and joined at the row that is open."""

import pytest
from helpers import parallel_project


@pytest.fixture
def window(app, no_network, tmp_path):
    with parallel_project(tmp_path, "One.\nTwo.\nThree is here.\nFour.\n", "Bir.\nİki.\nÜç burada.\nDört.\n"):
        pass
    return app.open(tmp_path / "p.discotool")


def test_pairs_stays_on_the_row_and_talk_goes_where_the_text_went(window):
    window.keys("N", "N", "Ctrl+Shift+K")
    assert (window.pair.id, window.pair.sides[1].text) == (3, "Üç burada.\nDört.")
    assert window.said == "Broke en_1-4 after 2 sentences, with 1 translation. en_1-4_part2 has the other 2."
    window.keys("Ctrl+Shift+K")
    assert window.window.notice.text == "en_1-4_part2 begins here already."
    window.keys("N", "Ctrl+Shift+J")
    assert (window.pair.id, window.pair.sides[0].document_name) == (4, "en_1-4")
    window.keys("Ctrl+Z")
    assert (window.pair.id, window.pair.sides[0].document_name) == (3, "en_1-4_part2")
    window.keys("Ctrl+8", "Ctrl+A", "J")
    assert len(window.view.documents.table.documents) == 2

    talk = window.view.talk.controller
    window.keys("Ctrl+2", "L", "Ctrl+End", "Up", "Up", "End", "Ctrl+Shift+K")
    assert (talk.here.talk.text, talk.here.talk_view.documents) == ("Üç burada.\nDört.", (6, 5))
    window.keys("Ctrl+Shift+J")
    assert talk.here.talk.text[slice(*talk.here.selection.piece)] == "Üç"
    window.keys("Ctrl+Z", "Ctrl+Z")
    assert talk.here.talk_view.documents == (1, 2)
