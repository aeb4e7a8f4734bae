"""Risk, near misses, a counterpart's evidence, and the point to stop."""

import random
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    REASON,
    RESULT,
    WHAT,
    WHO,
    Script,
    all_pairs,
    annotated_talk,
    connectives,
    mark_of,
    pair_of,
    parallel_project,
    piece_of,
    shown,
)
from hypothesis import given
from hypothesis import strategies as st

import discotool
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs import quality
from discotool.corpus.pairs.pair import Order, QueueFilter
from discotool.corpus.pairs.quality import Check, Goal
from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.relations.evidence import with_relation
from discotool.corpus.relations.passages import GapGuess
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.training.report import TrainingReport
from discotool.project import history
from discotool.project.file.opening import creating, open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.models.encoders import ENCODERS
from discotool.project.pairs import browsing, building, curating, goals, suggesting
from discotool.project.talks.talk_views import TalkView
from discotool.store.training import versions

RISKIEST = QueueFilter(statuses=(Status.UNSEEN,), order=Order.RISKIEST)
BUT = Script({"but": CONTRAST}, near=False)


@contextmanager
def english(write, lines, script):
    path = write("en.txt", "\n\n".join(lines))
    with creating(path.with_name("p.discotool")) as db:
        import_paths(db, ImportRequest(paths=[path], languages=["en"], split="train", force=True))
        suggesting.suggest(db, script)
        yield db


def sentences(word, count=60):
    return [f"{WHO[n % 10]} {WHAT[n // 10 % 6]} {word} we stayed {n} days." for n in range(count)]


def test_a_likely_miss_comes_before_a_sure_suggestion_and_a_plain_sentence(write, ask):
    lines = ["It rained.", "It rained but we left.", "It rained yet we left."]
    with english(write, lines, Script({"but": CONTRAST}, near=False, almost={"yet": 0.3})) as db:
        assert browsing.pair_ids(db, RISKIEST) == [3, 2, 1]
    rows = ask("queue", db.path, "--order", "riskiest")["rows"]
    assert [row["expected_errors"] for row in rows] == [0.3, 0.1, 0]
    (proposal,) = rows[0]["sides"][0]["proposals"]
    assert [proposal[key] for key in ("text", "sense", "origin", "tentative")] == [
        "yet",
        CONTRAST,
        "model",
        True,
    ]


def test_a_short_sentence_comes_before_a_long_one_with_a_little_more_risk(write, ask):
    lines = [f"It rained but we left, {'very ' * 30}late but glad.", "It rained but we left."]
    with english(write, lines, BUT) as db:
        curating.accept_pair(db, pair_of(db, 2))
        told = ask("quality", db.path, "--target", 95)
        assert (told["reviewed_words"], told["unread_words"]) == (6, 40)
        history.undo(db)
    rows = ask("queue", db.path, "--order", "riskiest")["rows"]
    assert {row["id"]: row["expected_errors"] for row in rows} == {1: 0.2, 2: 0.1}
    with closing(open_project(db.path)) as db:
        assert browsing.pair_ids(db, RISKIEST) == [2, 1]


def test_checks_are_rare_while_the_target_is_off_and_frequent_near_it():
    unread = quality.Unread([0.2] * 500, [10] * 500)

    def every(errors, checks=100):
        done = [Check(0.2, 10, n < errors) for n in range(checks)]
        return quality.estimate(unread, done, 500, 0.95).check_every

    assert (every(2, checks=5), every(10, checks=12), every(30), every(8)) == (3, 10, 10, 3)


def test_the_order_learns_which_kind_of_error_the_curator_finds_and_follows_a_new_model(write):
    lines = ["It rained yet we left.", "It rained but we left.", *sentences("but", 8)]
    with english(write, lines, Script({"but": CONTRAST}, near=False, almost={"yet": 0.15})) as db:
        assert browsing.pair_ids(db, RISKIEST)[0] == 1
        for number in range(3, 11):
            curating.reject(db, pair_of(db, number), [mark_of(pair_of(db, number), "but")])
            curating.accept_pair(db, pair_of(db, number))
        assert browsing.pair_ids(db, RISKIEST) == [2, 1]
        new_model(db, promoted=True)
        suggesting.suggest(db, Script({"but": CONTRAST}, near=False, almost={"yet": 0.15}))
        assert browsing.pair_ids(db, RISKIEST) == [1, 2]


def new_model(db, *, promoted):
    report = TrainingReport(promoted, 30, "en", compared_with="starter labse")
    with db.store.write() as connection:
        data = ENCODERS["labse"].starter.read_bytes()
        versions.activate(
            connection, "en", "labse", versions.add_version(connection, "en", "labse", 0, report, data, {})
        )


def test_a_near_miss_is_left_out_by_enter_exports_and_builds_and_taken_with_its_sense(tmp_path, ask):
    script = Script({"so": RESULT, "yani": RESULT}, {"so": "yani"}, near=False, almost={"yet": 0.3})
    with parallel_project(tmp_path, "so we left yet sad\nok yet", "yani gittik\ntamam", script) as db:
        assert shown(pair_of(db)) == [("so", "yani", "agree"), ("yet", None, None)]
        assert [i.relation.senses for i in TalkView(db, [1]).talk_side(0).items if i.tentative] == [
            (CONTRAST,)
        ] * 2
        built = building.build(db, script, "ag", "en", Recipe(need_candidate=False, drop_share=0))
        assert [one.connectives for one in built.kept] == [("so",), ()]
        files = ask("export", db.path, "out", "--lang", "en", "--subset", "suggested")["files"]
        assert connectives(tmp_path / files[0]) == ["so"]
        curating.accept_pair(db, pair_of(db))
        curating.accept(db, pair_of(db, 2), [mark_of(pair_of(db, 2), "yet")])
        assert [[m.sense for m in pair.sides[0].accepted] for pair in all_pairs(db)] == [[RESULT], [CONTRAST]]


class Hesitant(Script):
    def _tag(self, words):
        return [
            replace(one, senses=((one.senses[0][0], 0.6), (CONJUNCTION, 0.3))) for one in super()._tag(words)
        ]


def test_a_reviewed_counterpart_tips_a_close_sense_and_not_a_clear_one(tmp_path):
    script = Hesitant({"so": RESULT, "ama": CONTRAST}, {"so": "ama"}, near=False)
    with parallel_project(tmp_path, "so we left", "ama gittik", script) as db:
        for sense, wanted, flag in ((REASON, CONTRAST, "sense differs"), (CONJUNCTION, CONJUNCTION, "agree")):
            curating.set_sense(db, pair_of(db), [mark_of(pair_of(db), "so")], sense)
            assert (mark_of(pair_of(db), "ama").sense, shown(pair_of(db))[0][2]) == (wanted, flag)


def test_an_implicit_relation_in_the_source_speaks_for_the_connective_that_the_translator_added(tmp_path):
    links = {"rained": "yağdı", "We": "gittik", "left": "gittik", "It": "Yağmur"}
    script = Hesitant({"Ama": CONTRAST}, links, near=False)
    with parallel_project(tmp_path, "It rained.\nWe left.", "Yağmur yağdı.\nAma gittik.", script) as db:
        annotated_talk(db, Relation("Implicit", (), (CONJUNCTION,), ((0, 9),), ((11, 18),)))
        (item,) = TalkView(db, [1, 2]).talk_side(1).items
    assert (item.relation.type, item.relation.signal, item.relation.senses) == (
        "Explicit",
        ((14, 17),),
        (CONJUNCTION,),
    )


def test_a_counterpart_keeps_a_gap_from_being_passed_over():
    guess = GapGuess((("nothing", 0.92), ("Implicit", 0.08)), ((RESULT, 0.5), (CONTRAST, 0.2)), ())
    raised = with_relation(guess, Relation("Explicit", ((0, 1),), (CONTRAST,)))
    assert (guess.is_surely_empty, raised.is_surely_empty, raised.senses[0][0]) == (True, False, CONTRAST)


def read_until_stop(db, mend=lambda pair: None):
    goal, read = goals.current_goal(db), []
    while not (now := goals.standing(db)).quality.reached:
        read.append(goals.in_order(db, goals.to_review(db, goal), now)[0])
        mend(pair_of(db, read[-1]))
        curating.accept_pair(db, pair_of(db, read[-1]))
    return now, read


def test_a_clean_corpus_stops_early_and_its_unread_sentences_stay_the_models(write, ask):
    with english(write, sentences("but", 120), BUT) as db:
        goals.set_goal(db, Goal("en", 0.9))
        first = goals.standing(db)
        assert (first.quality.f_score, first.quality.reached) == (None, False)
        assert goals.in_order(db, RISKIEST, first)[2:18:3] == list(first.to_check)
        now, read = read_until_stop(db)
        assert quality.ENOUGH * 2 < len(read) < 60
        assert now.quality.f_score.low >= 0.9
        history.undo(db)
        assert not goals.standing(db).quality.reached
        history.undo(db, redo=True)
    told = ask("quality", db.path)
    assert (told["reached"], told["unread"]) == (True, 120 - len(read))
    assert ask("export", db.path, "out", "--subset", "suggested")["unseen"] == told["unread"]


@pytest.mark.slow
def test_misses_that_the_model_has_no_doubt_about_are_caught_by_the_checks(write):
    lines = [*sentences("but", 45), *sentences("yet", 45)]
    with english(write, lines, BUT) as db:

        def mend(pair):
            if "yet" in pair.sides[0].words:
                curating.add(db, pair, 0, piece_of(pair, 0, "yet"))

        goals.set_goal(db, Goal("en", 0.9))
        now, read = read_until_stop(db, mend)
    missed = 45 - sum(id_ > 45 for id_ in read)
    true = 2 * (90 - missed) / (2 * (90 - missed) + missed)
    assert 0.9 <= now.quality.f_score.low <= true <= now.quality.f_score.high


@pytest.mark.slow
@pytest.mark.parametrize("change", ["import", "promoted", "held back"])
def test_checks_do_not_vouch_for_new_text_or_another_model(write, change):
    with english(write, sentences("but", 90), BUT) as db:
        goals.set_goal(db, Goal("en", 0.8))
        read_until_stop(db)
        if change == "import":
            import_paths(
                db,
                ImportRequest(
                    paths=[write("more.txt", "\n\n".join(sentences("yet", 9)))], languages=["en"], force=True
                ),
            )
        else:
            new_model(db, promoted=change == "promoted")
        assert "yet to read" in goals.standing(db).advice
        suggesting.suggest(db, BUT)
        assert goals.standing(db).quality.checks == 0


def test_a_goal_keeps_to_a_build_and_counts_a_shared_sentence_once(tmp_path, write):
    script = Script({"so": RESULT, "yani": RESULT}, {"so": "yani"}, near=False)
    with parallel_project(tmp_path, "so we left\nso it is", "yani gittik\nböyle", script) as db:
        german = write("de.txt", "also gingen wir\nso ist es")
        import_paths(
            db, ImportRequest(paths=[tmp_path / "en.txt", german], languages=["en", "de"], force=True)
        )
        suggesting.suggest(db, script)
        building.send_to_queue(db, building.build(db, script, "ag", "tr", Recipe(drop_share=0)))
    with discotool.Project(db.path) as project:
        assert project.quality(lang="en", target=95)["unread"] == 2
        assert project.quality(lang="tur", list="ag tr")["unread"] == 1
        for wrong, cause in (
            ({"target": 0.95}, "from 50 to 100"),
            ({"list": "PJ tr"}, "no list"),
            ({"lang": "de", "list": "AG tr"}, "no de"),
        ):
            with pytest.raises(DiscotoolError, match=cause):
                project.quality(**wrong)


@given(st.integers(0, 10**6), st.integers(1, 200), st.integers(0, 40))
def test_an_estimate_is_ordered_and_never_rests_on_the_model_alone(seed, unread, checked):
    draws = random.Random(seed)
    checks = [
        Check(draws.random() ** 3, draws.randint(1, 40), draws.choice([0, 0, 0, 1, 2]))
        for _ in range(checked)
    ]
    left = quality.Unread([draws.random() ** 3 for _ in range(unread)], draws.choices(range(1, 40), k=unread))
    found = quality.estimate(left, checks, draws.randrange(300), 0.9)
    assert (found.f_score is None) == (found.checks < quality.ENOUGH)
    assert not found.reached or (found.checks >= quality.ENOUGH and found.f_score.low >= 0.9)
    assert all(0 <= one.low <= one.value <= one.high <= 1 for _, one in found.curve)
    assert found.f_score is None or 0 <= found.to_read <= unread
