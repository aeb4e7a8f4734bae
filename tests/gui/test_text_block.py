"""How a passage wraps, and the font that it gets."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QTextLayout

from discotool.gui.widgets.fonts import for_language, for_lists
from discotool.gui.widgets.text_block import TextBlock


@pytest.mark.parametrize(
    "text",
    [
        "她在我们的屋顶上放了一个蜂箱，我很害怕。",
        "她 在 我们 的 屋顶 上 放 了 一个 蜂箱 ， 说 ： “ 走 吧 。 ” （ 笑声 ）",
        "She put a hive on our roof , and I ( of course ) hid .",
    ],
)
def test_punctuation_stays_on_the_line_of_its_word(qapp, text):
    for width in range(150, 500, 3):
        block = TextBlock(text, 0, QFont(qapp.font().family(), 15), QRectF(0, 0, width, 0), 2, rtl=False)
        lines = [
            text[slice(*block.lines_between(y, y))].strip()
            for y in {block.middle_of(n) for n in range(len(text))}
        ]
        assert not [line for line in lines if line[0] in "。，：”）,.)" or line[-1] in "“（("], width


@pytest.mark.parametrize(("language", "region"), [("zh", "SC"), ("zh-TW", "TC"), ("ja", "JP")])
def test_han_characters_have_the_shapes_of_their_language(qapp, language, region):
    if not QFontDatabase.hasFamily(family := f"Noto Sans CJK {region}"):
        pytest.skip(f"{family} is not installed")
    font = for_language(for_lists(qapp.font()), language)
    layout = QTextLayout("直骨", font)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    assert [run.rawFont().familyName() for run in layout.glyphRuns()] == [family]


def test_latin_text_keeps_the_systems_font(qapp):
    assert QFontInfo(for_lists(qapp.font())).family() == QFontInfo(qapp.font()).family()
