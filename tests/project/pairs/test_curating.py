import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from helpers import (
    CONTRAST,
    RESULT,
    Script,
    all_pairs,
    mark_of,
    pair_of,
    parallel_project,
    piece_of,
    record,
    shown,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from discotool import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.standing import match_pair
from discotool.project import history
from discotool.project.file.opening import creating, open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.models import versions
from discotool.project.pairs import browsing, curating, suggesting
from discotool.project.statistics.overview import stats
from discotool.project.talks.talk_views import TalkView

ENGLISH = "It rained, so we left, but soon as we can we return.\nOne tip:bring a lamp at 10:30"
TURKISH = "Yağmur yağdı, bu yüzden çıktık ama döneriz.\nBir ipucu: lamba getir"
SCRIPT = Script({"so": RESULT, "but": CONTRAST, "ama": CONTRAST}, {"so": "yüzden", "but": "ama", ":": ":"})


@pytest.fixture
def db(tmp_path):
    with parallel_project(tmp_path, ENGLISH, TURKISH, SCRIPT) as db:
        yield db


def suggest_again(db, script):
    for language in ("en", "tr"):
        versions.use(db, language, 0)
    suggesting.suggest(db, script)


def test_accepting_a_pair_stores_all_that_was_shown(db):
    curating.accept_pair(db, pair_of(db))
    assert shown(pair_of(db)) == [("so", "yüzden", "agree"), ("but", "ama", "agree")]
    figures = stats(db).figures
    assert (figures["senses"], figures["suggestions"]) == ({RESULT: 2, CONTRAST: 2}, 0)
    assert figures["queue"]["reviewed"] == 1


def test_a_suggestion_that_was_not_shown_is_not_accepted(db):
    on_screen = pair_of(db)
    suggest_again(db, Script({"rained": RESULT}))
    curating.accept_pair(db, on_screen)
    assert [source for source, _, _ in shown(pair_of(db))] == ["so", "but"]


def test_new_predictions_change_no_decision(db):
    curating.reject(db, pair_of(db), [mark_of(pair_of(db), "so")])
    curating.set_sense(db, pair_of(db), [mark_of(pair_of(db), "but")], "Expansion.Conjunction")
    suggest_again(db, Script({"so": RESULT, "but soon": RESULT, "return": RESULT}))
    assert [source for source, _, _ in shown(pair_of(db))] == ["but", "return"]
    assert mark_of(pair_of(db), "but").sense == "Expansion.Conjunction"


def test_the_projection_follows_the_links(db):
    def toggle(word):
        pair = pair_of(db)
        curating.toggle_link(db, pair, piece_of(pair, 0, "so"), piece_of(pair, 1, word))
        return shown(pair_of(db))[0]

    assert toggle("bu") == ("so", "bu yüzden", "projected")
    assert toggle("yüzden") == ("so", "bu", "projected")
    assert toggle("bu") == ("so", None, "unlinked")
    suggest_again(db, SCRIPT)
    assert shown(pair_of(db))[0] == ("so", None, "unlinked")


def test_no_counterpart_holds_until_a_link_is_drawn(db):
    pair = pair_of(db)
    curating.deny_counterpart(db, pair, mark_of(pair, "so"), mark_of(pair, "yüzden"))
    assert shown(pair_of(db))[0] == ("so", None, "unlinked")
    assert mark_of(pair_of(db), "so").accepted
    curating.toggle_link(db, pair_of(db), piece_of(pair, 0, "so"), piece_of(pair, 1, "yağdı"))
    assert shown(pair_of(db))[0] == ("so", "yağdı", "projected")


def test_pieces_are_added_and_removed(tmp_path):
    with parallel_project(tmp_path, "x", "因为下雨所以取消", languages=("en", "zh")) as db:
        curating.add(db, pair_of(db), 1, (0, 2))
        curating.toggle_piece(db, pair_of(db), mark_of(pair_of(db), "因为"), (4, 6))
        assert shown(pair_of(db)) == [(None, "因为…所以", None)]
        curating.toggle_piece(db, pair_of(db), mark_of(pair_of(db), "因为…所以"), (0, 2))
        assert shown(pair_of(db)) == [(None, "所以", None)]
        assert stats(db).figures["relations"] == 1


def test_a_colon_becomes_an_altlex_and_is_matched_with_a_colon(db):
    pair = pair_of(db, 2)
    changes = curating.add_colon(db, pair, 0, pair.sides[0].extent[1])
    assert changes.place == (pair.sides[0].document_id, *piece_of(pair, 0, ":"))
    mark = mark_of(pair_of(db, 2), ":")
    assert (mark.type, mark.sense) == ("AltLex", "Expansion.Level-of-detail.Arg2-as-detail")
    # Enter would leave the other colon out.
    assert shown(pair_of(db, 2)) == [(":", ":", "unlinked")]
    curating.add_colon(db, pair_of(db, 2), 1, pair.sides[1].extent[1])
    assert shown(pair_of(db, 2)) == [(":", ":", "agree")]


def test_a_widened_suggestion_keeps_its_sense_and_its_arguments_stay_proposed(write, tmp_path):
    write("c/raw/t", "Call as soon as you land")
    write("c/ann/t", record("Explicit", "8..15", "Temporal.Asynchronous.Succession", "0..4", "16..24"))
    with creating(tmp_path / "p.discotool") as db:
        import_paths(db, ImportRequest(paths=[tmp_path / "c"], languages=["en"], as_suggestions=True))
        curating.resize(db, pair_of(db), mark_of(pair_of(db), "soon as"), (5, 15))
        (proposed,) = TalkView(db, [1]).talk_side(0).completions.values()
    assert (proposed.arg1, proposed.arg2) == (((0, 4),), ((16, 24),))
    with closing(sqlite3.connect(db.path)) as raw:
        rows = raw.execute("SELECT signal, senses, arg1, arg2 FROM relations").fetchall()
    assert rows == [("5..15", '["Temporal.Asynchronous.Succession"]', "", "")]


def test_accepted_connectives_may_not_overlap(db):
    curating.add(db, pair_of(db), 0, piece_of(pair_of(db), 0, "soon as"))
    with pytest.raises(DiscotoolError, match="“soon as” is a connective already"):
        curating.add(db, pair_of(db), 0, piece_of(pair_of(db), 0, "as we"))


def test_discarding_a_pair_spares_a_sentence_that_another_pair_shares(db, write, tmp_path):
    import_paths(
        db,
        ImportRequest(
            paths=[tmp_path / "en.txt", write("zh.txt", "下雨了。\n带灯。")], languages=["en", "zh"]
        ),
    )
    curating.discard_pair(db, pair_of(db, 1))
    assert [pair.status for pair in all_pairs(db)] == ["discarded", "unseen", "unseen", "unseen"]
    curating.reopen_pair(db, pair_of(db, 1))
    assert pair_of(db, 1).status == "unseen"


def test_undo_outlives_a_restart_and_leaves_a_tombstone(tmp_path):
    with parallel_project(tmp_path, ENGLISH, TURKISH, SCRIPT) as db:
        curating.accept(db, pair_of(db), [mark_of(pair_of(db), "so")])
    with closing(open_project(db.path)) as db:
        assert history.undo(db).name == "Accept “so”"
        assert not mark_of(pair_of(db), "so").accepted
        assert history.next_step(db).name == "Import en.txt and tr.txt"
    with closing(sqlite3.connect(db.path)) as raw:
        assert raw.execute("SELECT deleted, revision FROM relations").fetchall() == [(1, 2)]


def gesture(db, kind, number, pick):
    pair = pair_of(db, 1 + number % 2)
    marks = [mark for match in match_pair(pair) for mark in match.marks]
    tokens = [side.tokens[pick % len(side.tokens)] for side in pair.sides]
    side = pick % 2
    gestures = [
        lambda: curating.accept_pair(db, pair),
        lambda: curating.discard_pair(db, pair),
        lambda: curating.reopen_pair(db, pair),
        lambda: curating.add(db, pair, side, tokens[side]),
        lambda: curating.add_colon(db, pair, side, pick),
        lambda: curating.toggle_link(db, pair, *tokens),
    ]
    if marks:
        mark = marks[pick % len(marks)]
        gestures += [
            lambda: curating.reject(db, pair, [mark]),
            lambda: curating.set_sense(db, pair, [mark], CONTRAST),
            lambda: curating.set_type(db, pair, mark, "AltLex"),
            lambda: curating.resize(db, pair, mark, tokens[mark.side]),
            lambda: curating.toggle_piece(db, pair, mark, tokens[mark.side]),
            lambda: curating.deny_counterpart(db, pair, mark, None),
        ]
    with suppress(DiscotoolError):
        gestures[kind % len(gestures)]()


@pytest.mark.slow
@given(
    st.lists(st.tuples(st.integers(0, 11), st.integers(0, 1), st.integers(0, 30)), min_size=3, max_size=12)
)
@settings(max_examples=20)
def test_any_gestures_are_undone_and_redone_step_by_step(gestures):
    def state():
        return all_pairs(db), stats(db).figures, browsing.flag_counts(db, QueueFilter())

    with (
        tempfile.TemporaryDirectory() as folder,
        parallel_project(Path(folder), ENGLISH, TURKISH, SCRIPT) as db,
    ):
        states = [state()]
        for one in gestures:
            last = history.next_step(db)
            gesture(db, *one)
            if history.next_step(db) != last:
                states.append(state())
            assert state() == states[-1]
        for earlier in reversed(states[:-1]):
            history.undo(db)
            assert state() == earlier
        for later in states[1:]:
            history.undo(db, redo=True)
            assert state() == later
