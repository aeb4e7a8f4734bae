"""Corrections, sentence and word breaks, and rows beside a translation."""

from contextlib import closing

import pytest
from helpers import RESULT, Script, all_pairs, annotated_talk, parallel_project, span_in, talk_of, tok
from hypothesis import given
from hypothesis import strategies as st

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.bitext import parted
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.spans import span_text
from discotool.project import history
from discotool.project.file.opening import open_project
from discotool.project.pairs import suggesting
from discotool.project.talks import pairing, recutting
from discotool.project.talks.talk_views import TalkView

SOURCE = "It raind, so we left.\nThe end came.\nBye now."
TARGET = "Yağdı, yani gittik.\nSon geldi.\nHoşça kal."
SCRIPT = Script({"so": RESULT}, {"so": "yani", "left": "gittik"})


@pytest.fixture
def db(tmp_path):
    with parallel_project(tmp_path, SOURCE, TARGET, SCRIPT) as db:
        talk = talk_of(db)
        annotated_talk(
            db,
            Relation(
                "Explicit",
                span_in(talk, "so"),
                (RESULT,),
                span_in(talk, "It raind"),
                span_in(talk, "we left"),
            ),
        )
        yield db


def spans(db):
    talk = talk_of(db)
    return [span_text(span, talk.text) for span in talk.relations[0].relation.spans.values()]


def sentences(db):
    return [[side.sentence for side in pair.sides] for pair in all_pairs(db)]


def test_a_correction_remaps_spans_lists_those_touched_and_is_aligned_again(db):
    notes = recutting.correct(db, talk_of(db), span_in(talk_of(db), "raind")[0], "rained hard").notes
    assert notes == ["Touched: Arg1 of the Explicit relation: It raind"]
    assert spans(db) == ["so", "It rained hard", "we left"]
    assert not all_pairs(db)[0].aligned
    suggesting.suggest(db, SCRIPT)
    pair = all_pairs(db)[0]
    assert {(pair.sides[0].words[i], pair.sides[1].words[j]) for i, j in pair.word_links} == {
        ("so", "yani"),
        ("left", "gittik"),
    }
    assert sentences(db)[1] == ["The end came.", "Son geldi."]
    history.undo(db)
    assert (talk_of(db).text, spans(db)) == (SOURCE, ["so", "It raind", "we left"])


def test_a_deleted_word_leaves_no_space_or_suggestion_and_undo_restores_given_links(ask, write, tmp_path):
    files = write("a", "It rained so we left ||| Yağdı yani gittik"), "--links", write("l", "0-0 2-1 4-2")
    ask("import", "q.discotool", *files, "--lang", "en,tr")
    with closing(open_project(tmp_path / "q.discotool")) as db:
        suggesting.suggest(db, SCRIPT)
        before = all_pairs(db)[0]
        recutting.correct(db, talk_of(db), span_in(talk_of(db), "so")[0], "")
        assert (talk_of(db).text, TalkView(db, [1]).talk_side(0).items) == ("It rained we left", [])
        history.undo(db)
        assert (all_pairs(db)[0].links, all_pairs(db)[0].sides) == (before.links, before.sides)


def test_breaks_move_no_span(db):
    before = talk_of(db).relations[0].relation
    recutting.toggle_sentence_break(db, talk_of(db), SOURCE.index("so"))
    recutting.make_word(db, talk_of(db), span_in(talk_of(db), "we left")[0])
    recutting.make_word(db, talk_of(db), span_in(talk_of(db), "rain")[0])
    talk = talk_of(db)
    assert [s.words(talk.text) for s in talk.outline.sentences[:2]] == [
        ("It", "rain", "d", ","),
        ("so", "we left", "."),
    ]
    assert talk.relations[0].relation == before


def test_joining_sentences_merges_their_pairs(db):
    recutting.toggle_sentence_break(db, talk_of(db), SOURCE.index("Bye"))
    assert sentences(db)[1:] == [["The end came.\nBye now.", "Son geldi.\nHoşça kal."]]


def test_rows_merge_and_split_and_the_queue_follows(db):
    pairing.merge_rows(db, (1, 2), TalkView(db, (1, 2)).rows[1:])
    talk_view = TalkView(db, (1, 2))
    halves = parted(
        talk_view.rows[1], (SOURCE.index("Bye"), len(TARGET)), [o.extents for o in talk_view.outlines]
    )
    pairing.split_row(db, (1, 2), talk_view.rows[1], halves)
    assert sentences(db)[1:] == [["The end came.", "Son geldi.\nHoşça kal."], ["Bye now."]]


def test_a_lost_parse_is_reported(ask, write, tmp_path):
    ask("import", "q.discotool", write("a.conllu", tok("*So we left")), "--lang", "en")
    with closing(open_project(tmp_path / "q.discotool")) as db:
        assert "parse" in recutting.make_word(db, talk_of(db), (3, 10)).notes[0]


@given(
    st.text("ab ", max_size=6),
    st.text("ab ", min_size=1, max_size=4),
    st.text("ab ", max_size=4),
    st.text("ab ", max_size=6),
)
def test_text_outside_a_correction_keeps_its_spans(before, old, new, after):
    text, correction = before + old + after, Correction(len(before), old, new)
    corrected = correction.applied_to(text)
    for start, end, wanted in (
        (0, len(before), before),
        (len(before + old), len(text), after),
        (*correction.extent, new),
    ):
        assert corrected[slice(*correction.piece((start, end)))] == wanted
