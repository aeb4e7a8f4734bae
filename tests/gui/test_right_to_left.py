"""Arabic and Hebrew in the window, and connectives that are a part of their word."""

import pytest
from helpers import CONJUNCTION, Script, mark_of, parallel_project, piece_of
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPainter, QTextLayout

from discotool.corpus.text.segmentation import cut_words
from discotool.corpus.text.spans import span_text
from discotool.gui.widgets.arrows import LEFT, RIGHT, Arrows
from discotool.gui.widgets.basics import label
from discotool.gui.widgets.selection import Selection
from discotool.gui.widgets.shortening import paint_fitted, shortened_html
from discotool.gui.widgets.text_block import TextBlock
from discotool.project.file.opening import set_setting

# Qt says so of each font that it passes over for Devanagari.
pytestmark = pytest.mark.qt_log_ignore("OpenType support missing", extend=True)

PAIRS, TALK = "Ctrl+1", "Ctrl+2"


@pytest.fixture
def opened(app, tmp_path, no_network):
    def on_the_translation(text, language, workspace, tags=None):
        script = Script(tags)
        with parallel_project(tmp_path, "It rained and we left.", text, script, ("en", language)) as db:
            set_setting(db, "download declined", True)
        app.open(db.path).keys(workspace, "Down" if workspace == PAIRS else "L")
        return app

    return on_the_translation


def selected(app, workspace):
    if workspace == PAIRS:
        return app.pair.sides[1].text_of((app.cursor.selection.piece,))
    here = app.view.talk.controller.here
    return span_text((here.selection.piece,), here.talk.text)


def visited(app, workspace, *keys):
    found = []
    for key in keys:
        app.keys(key)
        found.append(selected(app, workspace))
    return found


def shown_order(text, *parts):
    """The parts from left to right, as a label would lay `text` out."""
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return sorted(parts, key=lambda part: line.cursorToX(text.index(part))[0])


@pytest.mark.parametrize("workspace", [PAIRS, TALK])
def test_the_arrows_move_the_way_they_point_through_a_name_in_latin_letters(opened, workspace):
    app = opened("Nokia זרקה את New York Times לפח 19", "he", workspace)
    leftwards = ["זרקה", "את", "Times", "York", "New", "לפח", "19"]
    assert visited(app, workspace, *["Left"] * 8) == [*leftwards, "19"]
    assert visited(app, workspace, "Alt+Left", "Alt+Left", "Alt+Right", "Alt+Right") == ["9", "1", "9", "ח"]
    assert visited(app, workspace, *["Right"] * 3) == ["New", "York", "Times"]


def test_an_english_text_runs_left_to_right_though_it_quotes_at_length(qapp):
    text = "الصبر مفتاح الفرج is a saying"
    words = cut_words(text, (0, len(text)), "en")
    arrows = Arrows(text=text, language="en", sentences=((0, len(text)),))
    assert arrows.moved(Selection(words[0]), words, RIGHT) == Selection(words[3])
    assert arrows.moved(Selection(words[0]), words, LEFT) == Selection(words[1])


@pytest.mark.parametrize(
    ("language", "text", "keys", "connective"),
    [
        ("ar", "أمطرت فَغَادَرْنَا", "Left Alt+Left", "فَ"),
        ("ko", "비가 왔지만 떠났다", "Right Alt+Left Alt+Shift+Left", "지만"),
    ],
)
def test_keys_mark_a_part_of_a_word_in_whole_letters(opened, language, text, keys, connective):
    app = opened(text, language, PAIRS)
    app.keys(*keys.split(), "C")
    assert mark_of(app.pair, connective).accepted
    app.keys("Ctrl+Z", TALK)
    here = app.view.talk.controller.here
    here.side = 1
    app.keys("Home", *keys.split(), "C")
    assert [span_text(item.relation.signal, text) for item in here.talk.relations] == [connective]


def test_a_key_or_a_drag_takes_a_vowel_sign_with_its_letter(opened):
    app = opened("बारिश हुई इसलिए", "hi", PAIRS)
    assert visited(app, PAIRS, "Alt+Right", "Alt+Right") == ["बा", "रि"]
    canvas = app.view.pairs.canvas
    [box] = canvas.page.boxes(1, piece_of(app.pair, 1, "सलि"))
    start = QPointF(box.left() + 2, box.center().y())
    app.drag(canvas, start.toPoint(), (start + QPointF(box.width() * 0.7, 0)).toPoint())
    assert selected(app, PAIRS) == "सलि"


def test_edges_and_labels_stand_where_right_to_left_text_starts(opened):
    text = "שתקנו, ירד גשם, אבל יצאנו, ושמחנו"
    app = opened(text, "he", PAIRS, {"אבל": CONJUNCTION})
    page = app.view.pairs.canvas.page
    [sense] = page.captions(app.cursor)
    assert abs(sense.box.right() - page.boxes(1, piece_of(app.pair, 1, "אבל"))[0].right()) < 3
    assert visited(app, PAIRS, "Tab", "[", "}") == ["אבל", "אבל יצאנו", "יצאנו"]
    app.keys("Ctrl+Z", "Ctrl+Z")

    app.keys(TALK)
    talk = app.view.talk
    talk.controller.here.side = 1
    app.keys("Tab", "{", "]")
    relation = talk.controller.here.relation
    assert span_text(relation.arg2, text) == "יצאנו"
    app.keys("D")
    marks = talk.edge_marks
    assert marks.stops
    boxes = dict(marks.boxes())
    for stroke, box in boxes.items():
        stop = marks.stops[stroke]
        letter = talk.canvas.flow.box_at(1, stop.character[0])
        apart = box.right() - letter.right() if stop.is_start else box.left() - letter.left()
        # In some fonts two labels would overlap, and the later one stands next to the other.
        gives_way = any(other.left() - box.right() == pytest.approx(1) for other in boxes.values())
        assert abs(apart) < (box.width() if gives_way else box.width() / 2)


@pytest.mark.parametrize(
    ("text", "word", "rtl"),
    [
        ("यह भी सच है", "भी", False),
        ("قال أيضًاً إنه هنا", "أيضًاً", True),
        ("قال TED أيضاً 12 مرة", "أيضاً", True),
        ("قال TED أيضاً 12 مرة", "TED", True),
        ("He said שלום to us", "שלום", False),
    ],
)
def test_a_box_holds_its_word_and_no_more(qapp, text, word, rtl):
    font = QFont(qapp.font().family(), 30)
    block = TextBlock(text, 0, font, QRectF(50, 0, 900, 0), 2, rtl=rtl)
    start = text.index(word)
    [box] = block.boxes((start, start + len(word)))
    assert box.width() == pytest.approx(QFontMetricsF(font).horizontalAdvance(word), abs=1)
    for point in (box.topLeft() + QPointF(2, 9), box.topRight() + QPointF(-2, 9)):
        assert start <= block.offset_at(point) < start + len(word)


def test_a_message_stays_english_around_the_users_words(qapp):
    message = "“ولكن” is a connective already. Imported مقال, 26 sentences."
    parts = "ولكن", "connective", "مقال", "26"
    assert shown_order(label(message).text(), *parts) == list(parts)
    assert not label(message).text().startswith("\u200f")


def test_a_line_runs_the_way_of_most_of_its_letters(qapp):
    image = QImage(300, 30, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint_fitted(painter, QRectF(image.rect()), "TED " + "ש" * 100)
    assert max(image.pixelColor(x, y).alpha() for x in range(10) for y in range(30)) < 128


def test_shortened_text_keeps_a_vowel_sign_with_its_letter(qapp):
    html = shortened_html("कि" * 60, 42)
    assert html.count("ि") == html.count("कि") > 0
