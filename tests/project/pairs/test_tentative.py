"""Only what is likelier right than wrong is taken along with other things. The models' answers are set."""

import pytest
from helpers import (
    CONTRAST,
    RESULT,
    Script,
    all_pairs,
    connectives,
    mark_of,
    pair_of,
    parallel_project,
    piece_of,
    shown,
)

import discotool
from discotool.corpus.pairs.groups import Verdict
from discotool.corpus.pairs.pair import Flag, QueueFilter
from discotool.corpus.relations.concordance import SUGGESTED, Query
from discotool.project import history
from discotool.project.pairs import browsing, curating, suggesting
from discotool.project.pairs.connective_lists import set_connective_list
from discotool.project.pairs.grouping import GroupedReview
from discotool.project.search import bulk_editing, searching
from discotool.project.search.bulk_editing import Verb
from discotool.project.talks.talk_views import TalkView

PURPOSE = "Contingency.Purpose.Arg2-as-goal"
ENGLISH = "\n".join(f"I came {n} to see" for n in range(5))
TURKISH = "\n".join(f"Görmek için geldim {n}" for n in range(5))


def project(folder, *, near, doubts=()):
    script = Script({"için": PURPOSE}, {"to": "için"}, near=near, doubts=doubts)
    return parallel_project(folder, ENGLISH, TURKISH, script)


def accepted(pair):
    return [side.text_of(mark.span) for side in pair.sides for mark in side.accepted]


def groups_of(db):
    return [(group.texts, size) for group, size in GroupedReview(db).groups()]


def tentative_rows(db):
    return browsing.pair_ids(db, QueueFilter(flags=(Flag.TENTATIVE,)))


def test_a_projection_has_a_confidence_of_its_own_and_enter_leaves_out_a_poor_one(tmp_path):
    with project(tmp_path, near=False) as db:
        assert mark_of(pair_of(db), "to").confidence < 0.5 < mark_of(pair_of(db), "için").confidence
        assert (shown(pair_of(db)), tentative_rows(db)) == ([("to", "için", "target only")], [1, 2, 3, 4, 5])
        curating.accept_pair(db, pair_of(db))
        assert accepted(pair_of(db)) == ["için"]


def test_the_list_of_connectives_and_a_drawn_link_speak_for_a_projection(tmp_path):
    with project(tmp_path, near=False) as db:
        set_connective_list(db, "en", ["so"])
        unlisted = mark_of(pair_of(db), "to").confidence
        set_connective_list(db, "en", ["to"])
        assert mark_of(pair_of(db), "to").confidence > unlisted
        curating.toggle_link(
            db, pair_of(db), piece_of(pair_of(db), 0, "see"), piece_of(pair_of(db), 1, "için")
        )
        assert not mark_of(pair_of(db), "to see").tentative


@pytest.mark.parametrize("words", [["to"], ["to", "için"]])
def test_two_rejections_make_the_same_projection_tentative_everywhere_until_undone(tmp_path, words):
    with project(tmp_path, near=True) as db:
        assert (groups_of(db), tentative_rows(db)) == ([(("to", "için"), 5)], [])
        for number in (1, 2):
            curating.reject(db, pair_of(db, number), [mark_of(pair_of(db, number), one) for one in words])
        assert (mark_of(pair_of(db, 3), "to").tentative, tentative_rows(db)) == (True, [3, 4, 5])
        assert [texts for texts, _ in groups_of(db)] == [("", "için")]
        for _ in range(2):
            history.undo(db)
        assert (mark_of(pair_of(db, 3), "to").tentative, tentative_rows(db)) == (False, [])


def test_taking_a_projection_twice_makes_it_sure_and_leaving_it_out_counts_against_it(tmp_path):
    with project(tmp_path, near=False) as db:
        for number in (1, 2):
            curating.accept(db, pair_of(db, number), [mark_of(pair_of(db, number), "to")])
        assert tentative_rows(db) == []
        history.undo(db)
        curating.accept_pair(db, pair_of(db, 2))
        curating.accept(db, pair_of(db, 3), [mark_of(pair_of(db, 3), "to")])
        assert tentative_rows(db) == [4, 5]


def test_groups_and_search_leave_the_tentative_out_and_pj_keeps_them(tmp_path, ask):
    with project(tmp_path, near=False) as db:
        ask("export", db.path, "pj", "--lang", "en", "--subset", "pj")
        assert connectives(tmp_path / "pj/eng.pdtb.ppj_train.tok") == ["to"] * 5
        hits = searching.search(db, Query(annotator=SUGGESTED))
        for verb, value in ((Verb.ACCEPT, ""), (Verb.SENSE, RESULT), (Verb.TYPE, "AltLex")):
            plan = bulk_editing.plan(db, hits, verb, value)
            assert (len(plan.changes), "5 tentative" in plan.summary) == (5, True)
        assert len(bulk_editing.plan(db, hits, Verb.MARK).changes) == 5
        review = GroupedReview(db)
        ((group, _),) = review.groups()
        review.decide(group, review.members(group))
        assert [accepted(pair) for pair in all_pairs(db)] == [["için"]] * 5


@pytest.mark.parametrize("format", ["disrpt", "pdtb", "xlsx"])
def test_a_doubtful_suggestion_is_left_out_by_enter_groups_and_suggested_exports(tmp_path, ask, format):
    with project(tmp_path, near=False, doubts=["için"]) as db:
        out = "out.xlsx" if format == "xlsx" else "out"
        report = ask("export", db.path, out, "--lang", "tr", "--subset", "suggested", "--format", format)
        assert (report["relations"], report.get("connectives", 0), groups_of(db)) == (0, 0, [])
        curating.accept_pair(db, pair_of(db))
        assert accepted(pair_of(db)) == []


def test_a_sure_counterpart_speaks_for_a_doubtful_suggestion(tmp_path):
    script = Script({"için": PURPOSE, "to": PURPOSE}, {"to": "için"}, doubts=["için"])
    with parallel_project(
        tmp_path, "I came to see\nI came", "Görmek için geldim\nBunun için geldim", script
    ) as db:
        assert [mark_of(pair, "için").tentative for pair in all_pairs(db)] == [False, True]


def test_a_rejected_group_leaves_its_sentences_to_be_reviewed(tmp_path):
    with project(tmp_path, near=True) as db:
        review = GroupedReview(db)
        ((group, _),) = review.groups()
        review.decide(group, review.members(group), verdict=Verdict.REJECT)
        assert {pair.status for pair in all_pairs(db)} == {"unseen"}
        assert sum(size for _, size in review.negative_groups()) == 5


def test_a_colon_between_clauses_is_proposed_and_becomes_sure_when_taken_twice(tmp_path):
    lines = "I had one rule: go slowly\nI had one tip: wait\nI had one aim: rest\nAnna: we meet at 10:30"
    with parallel_project(tmp_path, lines, "a\nb\nc\nd", Script()) as db:
        assert [len(shown(pair)) for pair in all_pairs(db)] == [1, 1, 1, 0]
        colon = mark_of(pair_of(db), ":")
        assert (colon.type, colon.sense[-14:], colon.tentative) == ("AltLex", "Arg2-as-detail", True)
        for number in (1, 2):
            curating.accept(db, pair_of(db, number), [mark_of(pair_of(db, number), ":")])
        curating.accept_pair(db, pair_of(db, 3))
        assert accepted(pair_of(db, 3)) == [":"]


def test_a_pair_has_both_flags_when_span_and_sense_differ(tmp_path):
    script = Script({"so": RESULT, "yüzden": CONTRAST}, {"so": "bu yüzden"})
    with parallel_project(tmp_path, "It rained, so we left", "Yağdı, bu yüzden çıktık", script) as db:
        assert shown(pair_of(db)) == [("so", "yüzden", "span differs, sense differs")]
        assert browsing.pair_ids(db, QueueFilter(flags=(Flag.SENSE_DIFFERS,))) == [1]


def test_the_queue_command_gives_the_rows_as_the_window_shows_them(tmp_path, ask, run):
    script = Script({"için": PURPOSE}, {"to": "için"}, near=False)
    source, target = "Good day\nOne aim only: I came to see", "İyi günler\nGörmek için geldim"
    with parallel_project(tmp_path, source, target) as db:
        unread = ask("queue", db.path)
        assert (unread["rows"][0]["expected_errors"], "2 rows" in unread["warnings"][0]) == (None, True)
        suggesting.suggest(db, script)
        first, second = ask("queue", db.path, "--order", "riskiest")["rows"]
        assert first["expected_errors"] > second["expected_errors"] == 0
        found = [
            (text[slice(*one["span"][0])], one["text"], one["origin"], one["tentative"])
            for text, side in zip((source, target), first["sides"], strict=True)
            for one in side["proposals"]
        ]
        assert found == [
            (":", ":", "rule", True),
            ("to", "to", "projection", True),
            ("için", "için", "model", False),
        ]
        assert "için: Purpose.Arg2-as-goal, model 0.90" in run("queue", db.path).out
        curating.accept_pair(db, pair_of(db))
    with discotool.Project(db.path) as opened:
        assert [row["sides"][0]["start"] for row in opened.queue()["rows"]] == [9]


def test_in_the_window_the_tentative_one_has_no_focus_and_takes_one_key(app, tmp_path, no_network):
    with project(tmp_path, near=False) as db:
        pass
    app.open(db.path)
    assert (
        app.cursor.focus.side,
        "“\u2068to\u2069” is tentative" in app.view.pairs.inspector.tentative.text(),
    ) == (1, True)
    app.keys("2", "A")
    assert accepted(app.pair) == ["için"]
    app.keys("Y")
    assert accepted(app.pair) == ["to", "için"]


def test_in_talk_enter_goes_past_a_tentative_projection_to_the_relation_without_it(app, tmp_path, no_network):
    script = Script({"so": RESULT}, {"so": "dedi", "rained": "Yağdı", "left": "gittik"}, near=False)
    with parallel_project(tmp_path, "It rained .\nso we left .", "Yağdı .\ndedi biz gittik .", script) as db:
        pass
    app.open(db.path).keys("Ctrl+2", "Tab", "Return", "L", "Esc", "Ctrl+Home", "Return")
    here = app.view.talk.controller.here
    assert (here.relation.type, here.relation.senses, here.focus.tentative) == ("Implicit", (RESULT,), False)
    (projected,) = (
        item for item in TalkView(app.view.project, (1, 2)).talk_side(1).items if item.relation.signal
    )
    assert (projected.tentative, projected.confidence > 0) == (True, True)
