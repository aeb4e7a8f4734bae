"""`propose`, on plain values: what a talk offers for its marks, relations, rejections and reviews."""

import pytest
from helpers import CONJUNCTION, CONTRAST, REASON, RESULT

from discotool.corpus.pairs.pair import Mark
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.passages import ArgumentGuess
from discotool.corpus.relations.projection import Projection
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.talks.carrying import Carried
from discotool.corpus.talks.proposals import propose
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.segmentation import cut_text
from discotool.corpus.text.spans import span_text

TEXT = "It rained all day. So we stayed at home. Ada slept."
OUTLINE = Outline(TEXT, "en", cut_text(TEXT, "en"))
RAINED, STAYED, SLEPT = "It rained all day", "we stayed at home", "Ada slept"
SECOND = f"So {STAYED}"


def at(*pieces):
    return tuple((TEXT.index(piece), TEXT.index(piece) + len(piece)) for piece in pieces if piece)


def relation(kind, signal="", sense=None, arg1="", arg2=""):
    return Relation(kind, at(signal), (sense,) if sense else (), at(arg1), at(arg2))


def mark(sense=RESULT, state=State.SUGGESTED, **more):
    fields = {"confidence": 0.9, "origin": "en v0", "suggestion_id": 1} | more
    return Mark(side=0, span=at("So"), state=state, type="Explicit", sense=sense, **fields)


def proposals(marks=(), accepted=(), imported=(), refused=(), reviewed=False, carried=(), learned=None):
    status = Status.REVIEWED if reviewed else Status.UNSEEN
    talk = Talk(
        id=1,
        name="talk",
        outline=OUTLINE,
        relations=tuple(Item(each, State.ACCEPTED, "curator", id=n) for n, each in enumerate(accepted, 1)),
        imported=tuple(Item(each, State.SUGGESTED, "import", id=n) for n, each in enumerate(imported, 1)),
        refused=frozenset(refused),
        sentence_reviews=tuple(Review(*extent, status, Covers.ALL) for extent in OUTLINE.extents),
        cues=(),
    )
    source = Item(Relation(None), State.ACCEPTED, "curator", id=9, uuid="source")
    carried = [
        Carried(source, Projection(each, each.with_type("Implicit") if each.signal else each, fit=1))
        for each in carried
    ]
    return propose(talk, marks, carried=carried, learned=learned or {}, inside=False)


def words(found):
    return (*(span_text(span, TEXT) for span in (found.signal, found.arg1, found.arg2)), *found.senses)


FIRST_GAP, SECOND_GAP = ("gap", "", RAINED, SECOND), ("gap", "", SECOND, SLEPT)
SO = ("en v0", "So", RAINED, STAYED, RESULT)
IMPLICIT = relation("Implicit", "", CONJUNCTION, SECOND, SLEPT)
CASES = {
    "bare text has its gaps": ({}, [FIRST_GAP, SECOND_GAP]),
    "a sure connective closes its gap": ({"marks": [mark()]}, [SO, SECOND_GAP]),
    "a tentative one does not": ({"marks": [mark(confidence=0.3)]}, [SO, FIRST_GAP, SECOND_GAP]),
    "a mark in two pairs comes once": ({"marks": [mark(), mark()]}, [SO, SECOND_GAP]),
    "a relation closes its gap": ({"accepted": [IMPLICIT]}, [FIRST_GAP]),
    "a refused gap stays closed": ({"refused": [at(RAINED, SECOND)]}, [SECOND_GAP]),
    "reviewed sentences still need a relation": ({"reviewed": True}, [FIRST_GAP, SECOND_GAP]),
    "the model's arguments come before the rule's": (
        {
            "marks": [mark()],
            "learned": {at("So"): ArgumentGuess(((at("all day")[0], at("we stayed")[0]),))},
        },
        [("en v0", "So", "all day", "we stayed", RESULT), SECOND_GAP],
    ),
    "a carried relation gives arguments, and the mark the sense": (
        {"marks": [mark()], "carried": [relation("Explicit", "So", REASON, "It rained", "we stayed")]},
        [("projection", "So", "It rained", "we stayed", RESULT), SECOND_GAP],
    ),
    "without a mark, a carried signal leaves the relation implicit": (
        {"carried": [relation("Explicit", "So", RESULT, RAINED, STAYED)]},
        [("projection", "", RAINED, STAYED, RESULT), SECOND_GAP],
    ),
    "a carried implicit relation stands alone": (
        {"carried": [IMPLICIT]},
        [("projection", "", SECOND, SLEPT, CONJUNCTION), FIRST_GAP],
    ),
    "unless it was refused": ({"carried": [IMPLICIT], "refused": [IMPLICIT.place]}, [FIRST_GAP]),
    "or the translator added a connective of its sense": (
        {"marks": [mark()], "carried": [relation("Implicit", "", RESULT, "It rained", SECOND)]},
        [("projection", "So", "It rained", STAYED, RESULT), SECOND_GAP],
    ),
    "a connective of another sense stands beside it": (
        {"marks": [mark()], "carried": [relation("Implicit", "", CONTRAST, RAINED, SECOND)]},
        [SO, ("projection", "", RAINED, SECOND, CONTRAST), SECOND_GAP],
    ),
    "an import wins over a carried relation": (
        {"imported": [relation("Implicit", "", CONTRAST, SECOND, SLEPT)], "carried": [IMPLICIT]},
        [("import", "", SECOND, SLEPT, CONTRAST), FIRST_GAP],
    ),
    "an imported connective brings its arguments": (
        {"marks": [mark(origin="import")], "imported": [relation("Explicit", "So", RESULT, "day", "home")]},
        [("import", "So", "day", "home", RESULT), SECOND_GAP],
    ),
    "a relation leaves an import that only shares its Arg1": (
        {
            "accepted": [relation("Implicit", "", RESULT, RAINED, SECOND)],
            "imported": [relation("Implicit", "", CONTRAST, RAINED, SLEPT)],
        },
        [("import", "", RAINED, SLEPT, CONTRAST)],
    ),
    "a relation stands for one of two imports that share their Arg2": (
        {"accepted": [IMPLICIT], "imported": [relation("Implicit", "", CONTRAST, RAINED, SLEPT), IMPLICIT]},
        [("import", "", RAINED, SLEPT, CONTRAST), FIRST_GAP],
    ),
    "a review settles an import": ({"imported": [IMPLICIT], "reviewed": True}, [FIRST_GAP, SECOND_GAP]),
}


@pytest.mark.parametrize(("given", "wanted"), CASES.values(), ids=CASES)
def test_what_is_proposed(given, wanted):
    assert [(item.origin, *words(item.relation)) for item in proposals(**given).items] == wanted


@pytest.mark.parametrize(
    ("unfinished", "carried", "wanted"),
    [
        (relation("Explicit", "So"), [], ("So", RAINED, STAYED, RESULT)),
        (relation("Explicit", "So", CONTRAST, "day"), [], ("So", "day", STAYED, CONTRAST)),
        (
            relation(None, "So"),
            [relation("Explicit", "So", REASON, "day", "home")],
            ("So", "day", "home", RESULT),
        ),
    ],
)
def test_an_unfinished_relation_is_completed_and_keeps_what_it_has(unfinished, carried, wanted):
    found = proposals([mark(state=State.ACCEPTED)], [unfinished], carried=carried)
    assert (words(found.completions[1]), found.completions[1].type) == (wanted, "Explicit")
