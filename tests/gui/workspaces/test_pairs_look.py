"""Where things stand on the Pairs page in a window of 1280x720. No encoder is at hand."""

from dataclasses import replace
from itertools import combinations

import pytest
from helpers import Script, parallel_project, record

from discotool.gui.widgets.theme import colour

LONG_SENSE = "Expansion.Level-of-detail.Arg2-as-detail"
FILLER = "the old keepers of the northern valley moved their hives uphill "
DOLGU = "kuzey vadisinin yaşlı arıcıları kovanlarını yukarı taşıdı "


@pytest.fixture
def opened(app, tmp_path, no_network):
    def project(source, target, tags=None, links=None, languages=("en", "tr")):
        with parallel_project(tmp_path, source, target, Script(tags, links), languages) as db:
            pass
        app.window.resize(1280, 720)
        app.open(db.path).settle()
        return app.view.pairs.canvas

    return project


@pytest.mark.parametrize("keys", [(), ("Ctrl+Shift+L",)])
def test_no_link_crosses_a_word(app, opened, keys):
    source, target = f"It rained so {FILLER * 2}today.", f"{DOLGU * 2}bu yüzden kaldık."
    canvas = opened(source, target, {"so": LONG_SENSE}, {"so": "yüzden", "It": "kaldık"})
    app.keys(*keys)
    page, linked = canvas.page, canvas.grab().toImage()
    assert all(
        len(block.boxes(side.extent)) > 1 for block, side in zip(page.blocks, app.pair.sides, strict=True)
    )
    app.cursor.pair = replace(app.pair, links=())
    plain = canvas.grab().toImage()
    assert linked != plain
    for block, side in zip(page.blocks, app.pair.sides, strict=True):
        for token in side.tokens:
            inside = block.boxes(token)[0].toRect().adjusted(1, 2, -1, -2)
            assert linked.copy(inside) == plain.copy(inside), side.text[slice(*token)]


def test_the_link_in_focus_is_unbroken(app, opened):
    canvas = opened(
        f"It rained so {FILLER * 2}today.", f"{DOLGU * 2}yüzden.", {"so": LONG_SENSE}, {"so": "yüzden"}
    )
    image, paper = canvas.grab().toImage(), colour("paper")
    first, last = (
        block.boxes(mark.span[0])[0] for block, mark in zip(canvas.page.blocks, app.cursor.marks, strict=True)
    )

    def is_blue(pixel):
        return pixel != paper and pixel.blue() - pixel.red() > 60

    for y in range(int(first.bottom()) + 2, int(last.top()) - 2):
        assert any(is_blue(image.pixelColor(x, y)) for x in range(image.width())), y


def test_sense_labels_stay_on_the_page_and_apart(app, opened):
    words = ["so", "but", "and", "yet", "or", "if"]
    canvas = opened(
        f"We moved the hives uphill {' x '.join(words)}.", "Taşıdık.", dict.fromkeys(words, LONG_SENSE)
    )
    boxes = [caption.box for caption in canvas.page.captions(app.cursor)]
    assert len(boxes) == len(words)
    assert all(0 <= box.left() < box.right() <= canvas.width() for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_a_long_pair_has_the_type_size_of_a_short_one(app, opened):
    canvas = opened(f"Bees fly.\nBees {FILLER * 6}.", f"Arılar uçar.\nArılar {DOLGU * 6}.")

    def width_of_bees():
        return canvas.page.blocks[0].boxes(app.pair.sides[0].tokens[0])[0].width()

    short = width_of_bees()
    app.keys("N")
    assert width_of_bees() == short


def test_enter_shows_the_rest_of_a_long_pair_before_it_accepts_it(app, opened):
    opened(f"Bees {FILLER * 6}.\nBees fly.", f"Arılar {DOLGU * 6}.\nArılar uçar.")
    app.keys("Return")
    assert (app.pair.id, app.pair.status) == (1, "unseen") and "out of view" in app.said
    app.keys("Return")
    assert app.pair.id == 2


def test_a_second_sense_is_on_screen_before_enter_accepts_it(app, no_network, ask, write, tmp_path):
    fields = record("Explicit", "11..13", "Contingency.Cause.Result").split("|")
    fields[9] = "Expansion.Conjunction"
    write("c/raw/t", "It rained, so we left.")
    write("c/ann/t", "|".join(fields))
    ask("import", "p.discotool", "c", "--lang", "en", "--as-suggestions")
    pairs = app.open(tmp_path / "p.discotool").view.pairs
    for _ in ("suggested", "accepted"):
        assert [one.text for one in pairs.canvas.page.captions(app.cursor)] == ["Result + Conjunction"]
        assert pairs.inspector.further.text().startswith("Second sense: Conjunction.")
        app.keys("A")
    assert app.cursor.focus.accepted
