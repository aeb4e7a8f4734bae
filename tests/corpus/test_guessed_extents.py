"""The rules' guess at a signal's arguments. In each case's text, the signal's pieces stand in braces."""

import re

import pytest

from discotool.corpus.relations.extents import guessed_extents
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.segmentation import cut_text

REASON = "Contingency.Cause.Reason"
RESULT = "Contingency.Cause.Result"
CONDITION = "Contingency.Condition.Arg2-as-cond"
WHILE = "Temporal.Synchronous"
CONTRAST = "Comparison.Contrast"

# The language, the text, the sense, Arg1 and Arg2.
CASES = {
    "colon": ("en", "Al had a tip{:} take a lamp.", "", "Al had a tip", "take a lamp"),
    "dash that opens a sentence": ("en", "We left.\n\n{—} It rained.", "", "We left", "It rained"),
    "postposition": ("zh", "下雨{的时候}，我们在家。", WHILE, "我们在家", "下雨的时候"),
    "postposition and particle": ("zh", "吃完饭{之后}呢，我们走了。", WHILE, "我们走了", "吃完饭之后"),
    "circumposition": ("zh", "他{在}下雨{之后}，回家了。", WHILE, "回家了", "在下雨之后"),
    "correlative in a clause": ("en", "{Either} we go {or} we stay.", "", "Either we go", "or we stay"),
    "subordinating correlative": (
        "en",
        "{If} it rains, {then} we go.",
        CONDITION,
        "then we go",
        "If it rains",
    ),
    "correlative of a reason": ("zh", "{因为}下大雨，我{就}回家。", REASON, "因为下大雨", "我就回家"),
    "final subordinator": (
        "tr",
        "Kar yağdığı {için} evde kaldık.",
        REASON,
        "evde kaldık",
        "Kar yağdığı için",
    ),
    "initial subordinator in Turkish": (
        "tr",
        "Kaldık {çünkü} kar yağdı.",
        REASON,
        "Kaldık",
        "çünkü kar yağdı",
    ),
    "Turkish conjunction": ("tr", "Kar yağdı {ama} çıktık.", CONTRAST, "Kar yağdı", "ama çıktık"),
    "fronted clause": ("en", "{If} it rains, we stay.", CONDITION, "we stay", "If it rains"),
    "fronted clause after a word": (
        "en",
        "But {if} it rains, we stay.",
        CONDITION,
        "we stay",
        "But if it rains",
    ),
    "clause that is not fronted": (
        "en",
        "We stay {if} it rains, Al.",
        CONDITION,
        "We stay",
        "if it rains, Al",
    ),
    "subordinator without a main clause": (
        "en",
        "We left. {Because} it rained.",
        REASON,
        "We left",
        "Because it rained",
    ),
    "fronted Chinese clause": ("zh", "我们{因为}下大雨，回家了。", REASON, "回家了", "因为下大雨"),
    "Chinese clause that leans forward": (
        "zh",
        "他说，{如果}下大雨，就回家。",
        CONDITION,
        "就回家",
        "如果下大雨",
    ),
    "Chinese reason that leans back": (
        "zh",
        "他走了，{因为}下大雨，很冷。",
        REASON,
        "他走了",
        "因为下大雨，很冷",
    ),
    "conjunction": ("en", "Al came, it rained, {so} we left.", RESULT, "Al came, it rained", "so we left"),
    "conjunction that opens a sentence": (
        "en",
        "It rained. {So}, we left.",
        RESULT,
        "It rained",
        "So, we left",
    ),
    "adverb inside its clause": (
        "en",
        "It rained. We {therefore} left.",
        RESULT,
        "It rained",
        "We therefore left",
    ),
    "one clause before it in Chinese": (
        "zh",
        "天黑了，下雨了，{所以}我们回家。",
        RESULT,
        "下雨了",
        "所以我们回家",
    ),
    "a whole sentence before it in Chinese": (
        "zh",
        "天黑了，下雨了。{所以}我们回家。",
        RESULT,
        "天黑了，下雨了",
        "所以我们回家",
    ),
    "applause in between": ("en", "We won. (Applause)\n\n{But} Al left.", CONTRAST, "We won", "But Al left"),
    "first sentence": ("en", "{But} we left.", CONTRAST, "", "But we left"),
}


@pytest.mark.parametrize(("language", "marked", "sense", "arg1", "arg2"), CASES.values(), ids=CASES)
def test_the_arguments_follow_from_where_the_signal_stands(language, marked, sense, arg1, arg2):
    text = re.sub("[{}]", "", marked)
    signal = tuple(
        (found.start() - 2 * number, found.end() - 2 * number - 2)
        for number, found in enumerate(re.finditer("{.*?}", marked))
    )
    outline = Outline(text, language, cut_text(text, language))
    extents = guessed_extents(Relation("Explicit", signal, (sense,) if sense else ()), outline)
    assert [text[slice(*outline.content(extent) or (0, 0))] for extent in extents] == [arg1, arg2]
