"""The spans and inserted words that Talk offers before anybody has edited them, and merging its rows."""

import re

import pytest
from helpers import CONTRAST, Script, parallel_project

from discotool.corpus.relations.arguments import argument_choices
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.segmentation import cut_text
from discotool.corpus.text.spans import span_text
from discotool.project import history
from discotool.project.talks import pairing
from discotool.project.talks.insertions import insertions
from discotool.project.talks.talk_views import TalkView

WHILE = "Temporal.Synchronous"
CONDITION = "Contingency.Condition.Arg2-as-cond"
BEFORE = "Temporal.Asynchronous.Precedence"
AFTER = "Temporal.Asynchronous.Succession"


@pytest.mark.parametrize(
    ("language", "text", "arg1"),
    [
        ("zh", "天 黑 了 。 当 雨 停 了 ， 我们 出门 。 路 很 滑 。", "当 雨 停 了 ， 我们 出门"),
        ("zh", "天 黑 了 。 如果 雨 停 了 ， 我们 出门 。 路 很 滑 。", "如果 雨 停 了 ， 我们 出门"),
        ("zh", "天 黑 了 。 但是 雨 停 了 ， 我们 出门 。 路 很 滑 。", "雨 停 了 ， 我们 出门"),
        ("tr", "Hava karardı. Eğer yağmur durursa, çıkarız. Yol ıslak.", "Eğer yağmur durursa, çıkarız"),
    ],
)
def test_a_gaps_arg1_keeps_a_connective_whose_relation_lies_inside_it(tmp_path, language, text, arg1):
    script = Script({"当": WHILE, "如果": CONDITION, "但是": CONTRAST, "Eğer": CONDITION})
    text = re.sub("([。.]) ", "\\1\n", text)
    with parallel_project(tmp_path, text, "A.\nB.\nC.", script, (language, "en")) as db:
        side = TalkView(db, [1]).talk_side(0)
        assert span_text(side.shown(side.items[-1]).arg1, text) == arg1


@pytest.mark.parametrize(
    ("language", "arg1", "colon", "quotation", "rest"),
    [
        ("zh", "他问了一个问题", "：", "“你为什么要来？”", "我没有回答。"),
        ("zh", "奶奶这样说", "：", "“蜜蜂不骗人。你要听。”", "我不明白。"),
        ("zh", "奶奶这样说", "：\n\n", "「蜜蜂不骗人。你要听。」", "我不明白。"),
        ("en", "She said one thing", ": ", '"Bees never lie. Listen."', " I did not."),
        ("de", "Sie sagte eines", ": ", "„Bienen lügen nie. Hör zu.“", " Ich ging."),
    ],
)
def test_the_arg2_of_a_colon_is_the_quotation_after_it(language, arg1, colon, quotation, rest):
    text = arg1 + colon + quotation + rest
    outline = Outline(text, language, cut_text(text, language))
    relation = Relation("AltLex", ((len(arg1), len(arg1) + 1),))
    astray = (0, len(arg1)), (len(text) - len(rest), len(text) - 1)
    choices = list(argument_choices(relation, outline, inside=False, learned=(astray,)))
    assert [span_text(span, text) for span in choices[0]] == [arg1, quotation]
    assert all(arg2[0][0] <= text.index(quotation) + 1 for _, arg2 in choices)


def test_the_arguments_of_a_colon_lie_on_its_two_sides():
    text = "We met. Al had a tip: take a lamp. It was dark."
    outline = Outline(text, "en", cut_text(text, "en"))
    learned = ((8, 20), (35, 46)), ((0, 6), (22, 33)), ((0, 20), (22, 46))
    choices = argument_choices(Relation("AltLex", ((20, 21),)), outline, inside=False, learned=learned)
    assert list(choices) == [(((0, 20),), ((22, 46),)), (((8, 20),), ((22, 33),))]


@pytest.fixture(scope="module")
def words_in(tmp_path_factory):
    with parallel_project(tmp_path_factory.mktemp("words"), "a", "b") as db:
        yield lambda language: insertions(db, language, default_scheme())


@pytest.mark.parametrize(
    ("language", "word", "sense", "opposite"),
    [
        ("zh", "之后", BEFORE, AFTER),
        ("zh", "以后", BEFORE, AFTER),
        ("zh", "之前", AFTER, BEFORE),
        (
            "tr",
            "örneğin",
            "Expansion.Instantiation.Arg2-as-instance",
            "Expansion.Instantiation.Arg1-as-instance",
        ),
        (
            "en",
            "in short",
            "Expansion.Level-of-detail.Arg1-as-detail",
            "Expansion.Level-of-detail.Arg2-as-detail",
        ),
        ("pt", "se", CONDITION, "Contingency.Condition.Arg1-as-cond"),
    ],
)
def test_an_inserted_connective_fits_one_direction(words_in, language, word, sense, opposite):
    words = words_in(language)
    assert (words.fits(word, sense), words.fits(word, opposite)) == (True, False)
    assert words.word_for(opposite, likeliest=[word]) != word


@pytest.mark.parametrize(("language", "word"), [("zh", "之前"), ("tr", "öncesinde"), ("de", "zuvor")])
def test_succession_gets_a_word_that_can_open_arg2(words_in, language, word):
    assert words_in(language).word_for(AFTER) == word


@pytest.mark.parametrize(
    ("source", "target", "index", "wanted"),
    [
        ("A\nB\nC\n\nD", "a\n\n\nb\nd", 1, ["A|a", "B C|b", "D|d"]),
        ("A\nB\n\n\nD", "a\n\nb\nc\nd", 2, ["A|a", "B|b c", "D|d"]),
        ("A\nB\nC\nD", "a\n\n\nd", 1, ["A|a", "B C D|d"]),
        ("A\nB\nC\nD", "a\nb\n\n\n", 2, ["A|a", "B C D|b"]),
        ("A\nB\n\nD", "a\n\nb\nd", 1, ["A|a", "B|b", "D|d"]),
    ],
)
def test_two_unmatched_rows_are_merged_with_the_nearest_translation(tmp_path, source, target, index, wanted):
    def rows():
        view = TalkView(db, (1, 2))
        return [
            "|".join(
                " ".join(outline.text[slice(*extent or (0, 0))].split())
                for outline, extent in zip(view.outlines, row.extents, strict=True)
            )
            for row in view.rows
        ]

    with parallel_project(tmp_path, source, target) as db:
        before = rows()
        pairing.merge_rows(db, (1, 2), pairing.rows_to_merge(TalkView(db, (1, 2)).rows, index))
        assert rows() == wanted
        history.undo(db)
        assert rows() == before
