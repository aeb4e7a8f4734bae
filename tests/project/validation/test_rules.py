"""What each rule finds, what it lets pass, and that its mend ends the problem."""

from dataclasses import replace

import pytest
from flawed_talk import pdtb_project, relation, rules_of
from helpers import CONJUNCTION, CONTRAST, REASON, RESULT, tok
from linked_talk import linked_project
from team_helpers import opened

from discotool.corpus.bundled import README
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.segmentation import cut_text
from discotool.corpus.text.spans import span_text
from discotool.corpus.validation.documents import document_problems
from discotool.corpus.validation.problems import mended
from discotool.corpus.validation.rules import Rule
from discotool.project.validation.validating import Validator

RAIN = "It rained, so we stayed in."
SO = "Explicit", "so", RESULT, "It rained", "we stayed in"
TWO = "It rained. Al was ill. We stayed in."
SAID = 'Al said, "It is late." So we left (in a cab).'
ZH = "一方面，他很忙，但是他来了。"
TR = "Eve gelince uyudu ama dinlenmedi."


def talk_with(text, relations, language="en", status=Status.UNSEEN, covers=Covers.ALL):
    sentences = cut_text(text, language)
    return Talk(
        id=1,
        name="talk",
        outline=Outline(text, language, sentences),
        relations=tuple(Item(new, State.ACCEPTED, "", id=id_) for id_, new in enumerate(relations, 1)),
        imported=(),
        refused=frozenset(),
        sentence_reviews=tuple(Review(*sentence.extent, status, covers) for sentence in sentences),
        cues=(),
    )


def problems(text, *parts, language="en", **review):
    talk = talk_with(text, [relation(text, *part) for part in parts], language, **review)
    return list(document_problems(talk, default_scheme()))


# The rule, the language, the text, the relations, and the role and words that the mend leaves.
FOUND = [
    ("duplicate", "en", RAIN, [SO, ("Explicit", "so", RESULT, "It rained,", "we stayed in.")], "deleted"),
    ("duplicate", "en", RAIN, [("Explicit", "so"), SO], "deleted"),
    ("missing-part", "en", RAIN, [("Explicit", "so", RESULT, "It rained")], None),
    ("missing-part", "en", RAIN, [("Explicit", "so", "", "It rained", "we stayed in")], None),
    ("missing-part", "en", RAIN, [("Explicit", "", *SO[2:])], None),
    ("extra-part", "en", TWO, [("EntRel", "", RESULT, "It rained", "Al was ill")], ("arg1", "It rained")),
    ("extra-part", "en", RAIN, [("Implicit", *SO[1:])], None),
    ("equal-arguments", "en", RAIN, [("Explicit", "so", RESULT, "It rained", "It rained,")], None),
    ("overlapping-arguments", "en", RAIN, [("Explicit", "so", RESULT, "It rained…we", "we stayed in")], None),
    ("unknown-sense", "en", RAIN, [("Explicit", "so", "Mood", *SO[3:])], None),
    ("broad-sense", "en", RAIN, [("Explicit", "so", "Contingency.Cause", *SO[3:])], None),
    (
        "competing-arguments",
        "en",
        TWO,
        [("Implicit", "", RESULT, first, "We stayed in") for first in ("It rained", "Al was ill")],
        None,
    ),
    ("competing-arguments", "en", RAIN, [SO, ("Explicit", "so", RESULT, "rained", "we stayed in")], None),
    (
        "connective-punctuation",
        "zh",
        ZH,
        [("Explicit", "一方面，…但是", CONTRAST, "一方面，他很忙", "但是他来了")],
        ("signal", "一方面…但是"),
    ),
    ("cut-word", "en", "I sang. However, Al slept.", [("Explicit", "owever")], ("signal", "However")),
    ("cut-word", "zh", ZH, [("Explicit", "但")], ("signal", "但是")),
    ("connective-position", "en", RAIN, [(*SO[:4], "so we stayed in")], ("arg2", "we stayed in")),
    (
        "connective-position",
        "zh",
        ZH,
        [("Explicit", "但是", CONTRAST, "他很忙", "他来了")],
        ("arg2", "但是他来了"),
    ),
    (
        "connective-position",
        "tr",
        TR,
        [("Explicit", "ama", CONTRAST, "uyudu", "ama dinlenmedi")],
        ("arg2", "dinlenmedi"),
    ),
    (
        "unbalanced-marks",
        "en",
        SAID,
        [("Explicit", "So", RESULT, 'Al said, "It is late', "we left")],
        ("arg1", 'Al said, "It is late."'),
    ),
    (
        "unbalanced-marks",
        "en",
        SAID,
        [("Explicit", "So", RESULT, '"It is late', "we left")],
        ("arg1", "It is late"),
    ),
    ("unbalanced-marks", "en", SAID, [("Explicit", "So", RESULT, "It is late", "we left (in a")], None),
    ("inserted-beside-explicit", "en", RAIN, [SO, ("Implicit", "", *SO[2:], "So")], None),
    ("connective-position", "en", RAIN, [(*SO[:3], "so we stayed in", "It rained")], None),
    ("entrel-in-clause", "en", RAIN, [("EntRel", "", "", "It", "rained")], None),
]


@pytest.mark.parametrize(("rule", "language", "text", "parts", "outcome"), FOUND)
def test_a_fault_is_found_once_and_its_mend_ends_it(rule, language, text, parts, outcome):
    (problem,) = problems(text, *parts, language=language)
    assert problem.rule == rule
    assert (problem.mend is None) == (outcome is None)
    if problem.mend:
        new = mended(problem.item.relation, [problem.mend])
        if outcome == "deleted":
            assert new is None
        else:
            assert span_text(getattr(new, outcome[0]), text) == outcome[1]
        others = [relation(text, *part) for id_, part in enumerate(parts, 1) if id_ != problem.relation_id]
        talk = talk_with(text, [*others, *filter(None, [new])], language)
        assert not list(document_problems(talk, default_scheme()))


SOUND = {
    "a whole relation": ("en", RAIN, [SO]),
    "a connective alone": ("en", RAIN, [(None, "so")]),
    "a line for each sense": ("en", RAIN, [SO, ("Explicit", "so", CONJUNCTION, *SO[3:])]),
    "another word inserted beside a connective": (
        "en",
        RAIN,
        [SO, ("Implicit", "", CONJUNCTION, *SO[3:], "also")],
    ),
    "an Arg2 of both its neighbours": (
        "en",
        TWO,
        [("Implicit", "", RESULT, other, "Al was ill") for other in ("It rained", "We stayed in")],
    ),
    "placeholders for no word and no sense": (
        "en",
        TWO,
        [("Hypophora", "", "Hypophora", "It rained", "Al", "_")],
    ),
    "an abbreviation": ("en", "Pets help, e.g. dogs bark.", [("Explicit", "e.g.")]),
    "a colon": ("zh", "他说：我来了。", [("Explicit", "：", CONJUNCTION, "他说", "我来了")]),
    "a suffix": ("tr", TR, [("Explicit", "ince", REASON, "uyudu", "Eve gel")]),
    "a converb in its clause": ("tr", TR, [("Explicit", "gelince", REASON, "uyudu", "Eve gelince")]),
    "a quotation that goes on": (
        "en",
        'Al said "I came and I saw" today.',
        [("Explicit", "and", CONJUNCTION, 'Al said "I came', "I saw")],
    ),
    "a list item": (
        "en",
        "a) We ate and Al left.",
        [("Explicit", "and", CONJUNCTION, "a) We ate", "Al left")],
    ),
    "German quotation marks": (
        "de",
        "Er rief „ja“ und ging.",
        [("Explicit", "und", CONJUNCTION, "Er rief „ja“", "ging")],
    ),
    "an EntRel at a comma": ("zh", ZH, [("EntRel", "", "", "他很忙", "但是他来了")]),
}


@pytest.mark.parametrize("case", SOUND)
def test_what_annotators_rightly_do_is_no_problem(case):
    language, text, parts = SOUND[case]
    assert problems(text, *parts, language=language) == []


def test_what_is_lacking_counts_only_where_all_relations_were_looked_for():
    joined = "Implicit", "", RESULT, "It rained", "Al was ill"
    found = problems(TWO, joined, ("Explicit", "We"), status=Status.REVIEWED)
    assert [(problem.rule, problem.is_error) for problem in found] == [
        ("no-arguments", False),
        ("missing-relation", False),
    ]
    assert span_text(found[1].span, TWO) == "We stayed in"
    assert problems(TWO, joined, (None, "We"), status=Status.REVIEWED, covers=Covers.ALTLEX) == []
    assert problems(RAIN, ("Implicit",), status=Status.DISCARDED) == []


def test_a_span_past_the_text_is_cut_and_an_unsure_relation_is_listed():
    long = replace(relation(RAIN, *SO), arg2=((14, 40),), unsure=True)
    past, unsure = document_problems(talk_with(RAIN, [long]), default_scheme())
    assert (past.rule, past.mend.fields, unsure.rule) == ("past-the-text", {"arg2": ((14, 27),)}, "unsure")


def test_an_inserted_word_is_judged_by_the_public_corpora_from_the_start(tmp_path):
    relations = [
        relation(TWO, "Implicit", "", RESULT, "It rained", "Al was ill", "because"),
        relation(TWO, "Implicit", "", RESULT, "Al was ill", "We stayed in", "so"),
    ]
    with opened(pdtb_project(tmp_path, TWO, relations)) as db:
        (problem,) = Validator(db).validate().problems
    assert (problem.rule, problem.message[:35]) == ("inserted-sense", "“because” does not fit Cause.Result")


@pytest.mark.parametrize(("size", "found"), [(25, 1), (10, 0)])
def test_a_sense_stands_out_only_among_many_uses(tmp_path, size, found):
    text = " ".join(f"Man{n} came blick man{n} left." for n in range(size))
    relations = []
    for n in range(size):
        new = relation(
            text, "Explicit", f"blick man{n} ", CONTRAST if n else RESULT, f"Man{n} came", f"man{n} left"
        )
        relations.append(replace(new, signal=((new.signal[0][0], new.signal[0][0] + 5),)))
    assert rules_of(pdtb_project(tmp_path, text, relations)).count("rare-sense") == found


def test_a_sense_of_another_class_than_the_lexicon_gives_is_listed(tmp_path, ask, write):
    text = "It rained, blick we stayed in."
    path = pdtb_project(tmp_path, text, [relation(text, "Explicit", "blick", *SO[2:])])
    assert rules_of(path) == []
    entry = (
        '<dimlex><entry id="1" word="blick"><orths><orth><part>blick</part></orth></orths>'
        '<syn><sem><pdtb3_relation sense="Comparison.Contrast"/></sem></syn></entry></dimlex>'
    )
    ask("lexicon", path, "--read", write("lexicon.xml", entry))
    assert rules_of(path) == ["lexicon-sense"]


def test_a_counterpart_with_another_sense_is_listed_in_the_translation(tmp_path):
    with linked_project(tmp_path) as db:
        (problem,) = Validator(db).validate().problems
    assert (problem.rule, problem.document_id) == ("differing-counterparts", 2)
    assert problem.message.startswith("Contrast here, but Conjunction in ")


def test_a_connective_that_was_overlooked_in_its_usual_context_is_listed(ask, write):
    sentences = "A , *but we ran", "B , *but we sat", "C , but we hid", "All but one", "D , *so we ran"
    ask("import", "p", write("r.conllu", tok(*sentences)), "--lang", "en")
    (problem,) = ask("validate", "p")["problems"]
    assert problem["message"] == "“, but we” is unmarked here, and marked in 2 of 3 uses"


def test_the_real_model_doubts_a_wrong_label_and_a_missing_one(ask, write, encoder):
    sentences = "We left *because it rained .", "The *table is red .", "I stayed because I was ill ."
    ask("import", "p", write("r.conllu", tok(*sentences)), "--lang", "en")
    assert ask("validate", "p")["problems"] == []
    doubts = ask("validate", "p", "--ask-the-model")["problems"]
    assert [(doubt["rule"], doubt["message"].partition("% ")[2]) for doubt in doubts] == [
        ("model-doubt", "no connective"),
        ("model-doubt", "a connective"),
    ]


def test_the_manual_has_every_rule_under_its_level():
    page = (README.parent / "docs" / "validating.md").read_text(encoding="utf-8")
    errors, warnings = page.split("## Errors")[1].split("## Warnings")
    for rule in Rule:
        assert f"| `{rule}` |" in (errors if rule.level == "error" else warnings)
