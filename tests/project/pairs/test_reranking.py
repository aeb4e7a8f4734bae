"""The model's candidates for arguments are ordered by what the annotator has accepted, in Talk and Pairs."""

from dataclasses import replace

import pytest
from helpers import CONJUNCTION, CONTRAST, Script, pair_of, parallel_project, talk_of
from hypothesis import given, settings
from hypothesis import strategies as st

from discotool.corpus.relations.origins import CURATOR, State
from discotool.corpus.relations.passages import ArgumentGuess
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reranking import Reranker
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.segmentation import cut_text
from discotool.corpus.text.spans import span_text
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import browsing
from discotool.project.pairs.answers import Answers
from discotool.project.pairs.reranking import Rerankers
from discotool.project.talks import annotating
from discotool.project.talks.talk_views import TalkView

TEXT = "We stay at home if it rains all day and the wind is cold. Ada sleeps."
SCRIPT = Script({"if": CONTRAST, "and": CONJUNCTION}, near=False)
WIDE = "We stay at home if it rains all day", "the wind is cold"
NARROW = "it rains all day", "the wind is cold"


def at(text, words):
    return text.index(words), text.index(words) + len(words)


def relation(text, signal, arg1, arg2, kind="Explicit"):
    return Relation(
        kind, (at(text, signal),) if signal else (), (CONTRAST,), (at(text, arg1),), (at(text, arg2),)
    )


def guess(text, *candidates, lead=1.0):
    """The model's answer, with each candidate `lead` ahead of the next."""
    pieces = tuple((at(text, arg1), at(text, arg2)) for arg1, arg2 in candidates)
    return ArgumentGuess(pieces, tuple(-lead * place for place in range(len(pieces))))


def first(text, signal, learned, accepted, language="en"):
    reranker = Reranker(Outline(text, language, cut_text(text, language)), accepted)
    return tuple(text[start:end] for start, end in reranker.ranked((at(text, signal),), learned)[0])


def accept(db, accepted, document_id=1):
    item = Item(accepted, State.SUGGESTED, CURATOR)
    return annotating.save(db, talk_of(db, document_id), item, accepted, "Accept").relation_id


CONDITION = relation(TEXT, "if", "We stay at home", "it rains all day and the wind is cold")


def test_a_relation_stays_inside_the_accepted_argument_that_holds_its_connective():
    learned = guess(TEXT, WIDE, NARROW)
    assert first(TEXT, "and", learned, []) == WIDE
    assert first(TEXT, "and", learned, [CONDITION]) == NARROW


def test_a_model_that_is_sure_outweighs_the_neighbours():
    assert first(TEXT, "and", guess(TEXT, WIDE, NARROW, lead=20), [CONDITION]) == WIDE


@pytest.mark.parametrize(
    "accepted",
    [
        replace(CONDITION, arg1=()),
        relation(TEXT, "", "We stay at home", "it rains all day and the wind", "NoRel"),
    ],
    ids=["unfinished", "NoRel"],
)
def test_what_is_no_evidence(accepted):
    assert first(TEXT, "and", guess(TEXT, WIDE, NARROW), [accepted]) == WIDE


def test_an_accepted_relation_is_not_its_own_neighbour():
    assert first(TEXT, "and", guess(TEXT, WIDE, NARROW, lead=2), [relation(TEXT, "and", *NARROW)]) == WIDE


def test_a_shared_argument_is_known_with_or_without_its_connective_and_punctuation():
    text = "下雨了，但是路不滑，所以我们出门了。"
    learned = guess(text, ("不滑", "所以我们出门了"), ("路不滑", "所以我们出门了"))
    accepted = relation(text, "但是", "下雨了", "但是路不滑，")
    assert first(text, "所以", learned, [accepted], "zh")[0] == "路不滑"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("aİ 。,.我𠀀\u0301\r\n_", min_size=1, max_size=12), st.data())
def test_any_spans_are_ordered_without_loss(text, data):
    """Imported arguments may be only punctuation, overlap each other, or end after the text."""
    pieces = st.tuples(st.integers(0, 14), st.integers(1, 6)).map(lambda pair: (pair[0], sum(pair)))
    spans = pieces.map(lambda piece: (piece,))
    accepted = data.draw(st.lists(st.builds(Relation, st.just("Explicit"), spans, st.just(()), spans, spans)))
    candidates = tuple(data.draw(st.lists(st.tuples(pieces, pieces), max_size=4, unique=True)))
    learned = ArgumentGuess(candidates, (0.0,) * len(candidates))
    ranked = Reranker(Outline(text, "en", []), accepted).ranked(data.draw(spans), learned)
    assert sorted(ranked) == sorted(candidates)


def test_talk_shows_first_what_f_offers_first_and_follows_each_edit(tmp_path):
    signal = (at(TEXT, "and"),)
    answers = Answers()
    answers.add_learned(1, {signal: guess(TEXT, WIDE, NARROW)})

    def offered():
        side = view.talk_side(0)
        shown = side.shown(side.by_key[signal])
        choices = view.argument_choices(0, shown)
        assert (shown.arg1, shown.arg2) == choices[0]
        return [tuple(span_text(span, TEXT) for span in choice) for choice in choices[:2]]

    with parallel_project(tmp_path, TEXT, "Evde kalırız.", SCRIPT, force=True) as db:
        view = TalkView(db, [1], answers)
        assert offered() == [WIDE, NARROW]
        id_ = accept(db, CONDITION)
        view.read_relation(0, id_)
        assert offered() == [NARROW, WIDE]
        annotating.remove(db, view.talk_side(0).talk, view.talk_side(0).by_key[id_])
        view.read_relation(0, id_)
        assert offered() == [WIDE, NARROW]


@pytest.mark.parametrize(
    ("language", "leaves_out", "deleted", "wanted"),
    [
        ("en", True, False, "we left"),
        ("en", False, False, "Well, we left"),
        ("en", True, True, "Well, we left"),
        ("de", True, False, "Well, we left"),
    ],
)
def test_habits_come_from_the_other_documents_of_the_language(
    tmp_path, write, language, leaves_out, deleted, wanted
):
    text = "Well, we left but Ada stayed."
    names = "Anna", "Boris", "Clara", "Deniz"
    other = " ".join(f"Well, {name} sang and so {name} danced." for name in names)
    with parallel_project(tmp_path, text, "Gittik.", force=True) as db:
        import_paths(db, ImportRequest(paths=[write("other.txt", other)], languages=[language], force=True))
        for name in names:
            arg1 = f"{name} sang" if leaves_out else f"Well, {name} sang"
            start = other.index(f"and so {name}")
            habit = replace(relation(other, "so", arg1, f"{name} danced"), signal=((start, start + 6),))
            accept(db, habit, 3)
        if deleted:
            for item in talk_of(db, 3).relations:
                annotating.remove(db, talk_of(db, 3), item)
        learned = guess(text, ("Well, we left", "Ada stayed"), ("we left", "Ada stayed"))
        side = pair_of(db).sides[0]
        in_talk = Rerankers(db).for_talk(talk_of(db))
        in_pairs = Rerankers(db).for_side(side, browsing.outline_around(db, side))
        signal = (at(text, "but"),)
        assert in_talk.clues(signal, learned.candidates) == in_pairs.clues(signal, learned.candidates)
        assert text[slice(*in_talk.ranked(signal, learned)[0][0])] == wanted


def test_in_pairs_accepting_one_connective_changes_the_guess_for_the_next(app, no_network, tmp_path):
    with parallel_project(tmp_path, TEXT, "Evde kalırız.", SCRIPT, force=True) as db:
        pass
    app.open(db.path).settle()
    app.view.scheduler.go_by_hand()
    condition = guess(TEXT, ("We stay at home", "it rains all day and the wind is cold"))
    learned = {CONDITION.signal: condition, (at(TEXT, "and"),): guess(TEXT, WIDE, NARROW)}
    app.view.answers.add_guesses(1, learned)

    def shown():
        arguments = app.view.pairs.controller.shown_arguments[1].arguments
        return tuple(span_text(span, TEXT) for span in arguments)

    app.keys("V")
    assert shown() == WIDE
    app.keys("A")
    assert shown() == NARROW
    app.keys("Ctrl+Z")
    app.settle()
    assert shown() == WIDE
