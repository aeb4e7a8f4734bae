"""Random checks and audits describe the labels as they are, or start afresh."""

import re
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    RESULT,
    Script,
    all_pairs,
    mark_of,
    pair_of,
    parallel_project,
    query,
    released,
    tok,
)

from discotool.corpus.figures import TOO_FEW
from discotool.corpus.pairs.groups import Verdict
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.progress import silent
from discotool.corpus.relations.concordance import Query
from discotool.corpus.training.report import TrainingReport
from discotool.project import history
from discotool.project.file import schemes
from discotool.project.file.opening import creating, open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.lexicon.commands import LexiconRequest, lexicon
from discotool.project.models.encoders import ENCODERS
from discotool.project.pairs import auditing, browsing, building, curating, goals, suggesting
from discotool.project.pairs.grouping import GroupedReview
from discotool.project.search import bulk_editing, searching
from discotool.store.training import versions

SCRIPT = Script({"but": CONTRAST, "and": CONJUNCTION}, near=False)
LINES = [f"Day {n} came but we sang {'and' if n % 2 else 'or'} left but stayed ." for n in range(50)]


@pytest.fixture
def db(write, run):
    text = write("en.txt", "\n\n".join(LINES))
    with creating(text.with_name("p.discotool")) as project:
        import_paths(project, ImportRequest(paths=[text], languages=["en"], split="train", force=True))
        suggesting.suggest(project, SCRIPT)
        goals.set_goal(project, Goal("en", 0.99))
        yield project


def reject_and(db, pair):
    if "and" in pair.sides[0].words:
        curating.reject(db, pair, [mark_of(pair, "and")])


def check(db, count, mend=lambda db, pair: None):
    while count:
        for id_ in goals.standing(db).to_check[:count]:
            mend(db, pair_of(db, id_))
            curating.accept_pair(db, pair_of(db, id_))
            count -= 1
    return goals.standing(db)


def audit(db, size, subset="suggested"):
    for id_ in browsing.pair_ids(db, auditing.draw(db, subset, "en", size).to_review):
        curating.accept_pair(db, pair_of(db, id_))


def rule(db, **wanted):
    lexicon(db, "en", LexiconRequest(**wanted), silent, overwrite=False)


def test_five_checks_without_an_error_are_too_few_to_say(db, run, ask):
    check(db, 5)
    assert TOO_FEW in run("quality", db.path).out
    told = ask("quality", db.path)
    assert (told["checks"], told["f_score"], told["interval"]) == (5, None, None)


def test_a_small_audit_is_too_few_to_say(db, run):
    audit(db, 3)
    printed = run("audit", db.path).out
    assert TOO_FEW in printed and "100" not in printed


def test_checks_give_the_figures_of_an_audit_with_their_scope(db, run, ask):
    check(db, 14, reject_and)
    wrong = sum(pair.id % 2 == 0 for pair in all_pairs(db) if pair.status == "reviewed")
    told = ask("quality", db.path)
    assert [(told[key]["value"], told[key]["n"]) for key in ("precision", "recall", "senses")] == [
        (28 / (28 + wrong), 28 + wrong),
        (1, 28),
        (1, 28),
    ]
    assert ask("audit", db.path)["checks"]["precision"] == told["precision"]
    assert re.search(r"Recall 100.0 \(.*\) on 28 connectives in 14 ", run("quality", db.path).out)


def test_a_rule_rescores_the_checks_and_so_does_its_undo(db):
    before = check(db, 14).quality.f_score
    rule(db, never="and")
    after = goals.standing(db).quality.f_score
    missed = sum(pair.id % 2 == 0 for pair in all_pairs(db) if pair.status == "unseen")
    right = 125 - missed
    assert after.low <= 2 * right / (2 * right + missed) <= after.high < before.value
    history.undo(db)
    assert goals.standing(db).quality.f_score == before


def test_lifting_a_rule_rescores_checks_that_were_drawn_under_it(db):
    rule(db, never="and")
    assert check(db, 14).quality.f_score.value == 1
    rule(db, lift="and")
    assert goals.standing(db).quality.f_score.value < 0.97


def test_a_rule_gets_no_credit_for_the_error_that_may_have_prompted_it(db, ask):
    before = check(db, 14, reject_and).quality.f_score
    rule(db, never="and")
    assert before.value < goals.standing(db).quality.f_score.value < 1
    assert ask("quality", db.path)["precision"]["n"] == 29


def test_rules_rescore_an_audit_too(db, ask):
    audit(db, 20)
    rule(db, never="and")
    rule(db, default=("but", RESULT))
    (found,) = ask("audit", db.path)["audits"]
    assert (found["recall"]["value"] < 1, found["senses"]["value"], found["current"]) == (True, 0, True)


def remove_in_search(db, _):
    hits = searching.search(db, Query(text="and"))
    bulk_editing.apply(db, bulk_editing.plan(db, hits, bulk_editing.Verb.REMOVE))


def decide_group(db, word, verdict, size=None):
    review = GroupedReview(db)
    group = next(group for group, _ in review.groups() if group.texts == (word,))
    review.decide(group, review.members(group)[:size], verdict=verdict)


def import_suggestions(db, write):
    path = write("more.tok", tok(*(line.replace("came", "*came") for line in LINES)))
    import_paths(db, ImportRequest(paths=[path], languages=["en"], as_suggestions=True, force=True))
    suggesting.suggest(db, SCRIPT)


@pytest.mark.parametrize(
    "change",
    [
        remove_in_search,
        lambda db, _: decide_group(db, "and", Verdict.REJECT),
        lambda db, _: decide_group(db, "but", Verdict.ACCEPT),
        import_suggestions,
    ],
    ids=["search", "group rejected", "group accepted", "imported suggestions"],
)
def test_a_bulk_edit_starts_the_checks_afresh_until_it_is_undone(db, write, ask, change):
    audit(db, 2)
    assert check(db, 4).quality.checks == 4
    change(db, write)
    now = goals.standing(db)
    assert (now.quality.checks, "afresh" in now.advice) == (0, True)
    assert not auditing.all_audits(db)[0].figures["current"]
    history.undo(db)
    suggesting.suggest(db, SCRIPT)
    assert (goals.standing(db).quality.checks, auditing.all_audits(db)[0].figures["current"]) == (4, True)


def test_merged_work_on_unread_sentences_starts_the_checks_afresh(db, ask, tmp_path):
    ask("handout", db.path, "Ada", "--annotator", "Ada")
    db.catch_up()
    check(db, 2)
    with closing(open_project(tmp_path / "Ada")) as handed_out:
        decide_group(handed_out, "and", Verdict.REJECT)
    ask("merge", db.path, "Ada")
    assert ask("quality", db.path)["checks"] == 0


def test_another_sense_scheme_starts_the_checks_afresh(db):
    check(db, 2)
    scheme = schemes.project_scheme(db)
    schemes.set_scheme(db, replace(scheme, connective_inside=True))
    assert goals.standing(db).findings.checked == 0


def test_checks_that_were_drawn_after_a_bulk_edit_lapse_with_its_undo(db):
    decide_group(db, "and", Verdict.REJECT)
    drawn = goals.standing(db).to_check
    history.undo(db)
    assert goals.standing(db).to_check != drawn


def test_single_edits_and_a_bulk_edit_of_reviewed_sentences_keep_the_checks(db):
    check(db, 4)
    unread = next(pair for pair in all_pairs(db) if pair.status == "unseen" and pair.id % 2 == 0)
    reject_and(db, unread)
    hits = [hit for hit in searching.search(db, Query(text="but")) if hit.relation_id]
    bulk_editing.apply(db, bulk_editing.plan(db, hits, bulk_editing.Verb.SENSE, RESULT))
    assert goals.standing(db).quality.checks == 4


def test_a_model_that_may_have_learnt_the_checks_starts_them_afresh(db):
    check(db, 4)
    report = TrainingReport(promoted=True, trained_on=30, language="en", compared_with="starter labse")
    with db.store.write() as connection:
        weights = ENCODERS["labse"].starter.read_bytes()
        number = versions.add_version(connection, "en", "labse", 0, report, weights, {})
        versions.activate(connection, "en", "labse", number)
    suggesting.suggest(db, SCRIPT)
    assert goals.standing(db).quality.checks == 0


@contextmanager
def projecting(folder, size=4):
    """Makes a project in which every Turkish connective is a projection."""
    lines = ("\n".join(f"{n} {words}" for n in range(size)) for words in ("sad but true", "acı ama doğru"))
    with parallel_project(folder, *lines, Script({"but": CONTRAST}, {"but": "ama"}), force=True) as project:
        yield project


def test_the_checks_of_a_build_are_about_the_labels_that_it_exports(tmp_path, ask):
    with projecting(tmp_path) as project:
        building.send_to_queue(project, building.build(project, SCRIPT, "pj", "tr", Recipe(drop_share=0)))
        goals.set_goal(project, Goal("tr", 0.9, "PJ tr"))
        check(project, 2)
    assert ask("quality", project.path)["recall"]["value"] == 1


def test_a_sentence_with_two_translations_is_drawn_once(tmp_path, write):
    with projecting(tmp_path, 2) as project:
        paths = [tmp_path / "en.txt", write("de.txt", "0 aber\n1 aber")]
        import_paths(project, ImportRequest(paths=paths, languages=["en", "de"], force=True))
        assert auditing.draw(project, "suggested", "en", 9).figures["population"] == 2


def test_an_audit_of_an_earlier_release_still_shows(tmp_path, run, ask):
    path = released(tmp_path, "format-4")
    query(
        path, "INSERT INTO audits VALUES (1, 'suggested', 'en', 3, 0, ?)", "[[1, [[[[0, 1]], null]], false]]"
    )
    (found,) = ask("audit", path)["audits"]
    assert (found["checked"], found["precision"]["value"]) == (1, 1)
    assert "Audit 1" in run("audit", path).out
    with closing(open_project(path)) as project:
        assert goals.standing(project).quality.checks == 1


def test_a_colon_that_verdicts_make_sure_counts_against_the_checks_that_do_not_have_it(write):
    text = write("en.txt", "\n\n".join(f"On day {n} we knew: it was late but fine ." for n in range(30)))
    with creating(text.with_name("p.discotool")) as db:
        import_paths(db, ImportRequest(paths=[text], languages=["en"], split="train", force=True))
        suggesting.suggest(db, SCRIPT)
        audit = auditing.draw(db, "suggested", "en", 2)
        for number in audit.findings.to_check:
            curating.accept_pair(db, pair_of(db, number))
        assert auditing.all_audits(db)[0].figures["precision"]["value"] == 1
        for pair in [pair for pair in all_pairs(db) if pair.id not in audit.findings.to_check][:6]:
            curating.accept(db, pair, [mark_of(pair, ":")])
        assert auditing.all_audits(db)[0].figures["precision"]["value"] == 0.5
