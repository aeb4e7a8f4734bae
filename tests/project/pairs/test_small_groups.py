"""Groups show context, gather their small ones, and follow the curated language."""

import json
from collections import Counter

import pytest
from helpers import CONJUNCTION, CONTRAST, RESULT, Script, all_pairs, mark_of, pair_of, parallel_project

from discotool.corpus.pairs.groups import Verdict
from discotool.corpus.relations import connective_lists
from discotool.project import history
from discotool.project.lexicon import editing
from discotool.project.pairs import curating
from discotool.project.pairs.connective_lists import connective_list
from discotool.project.pairs.grouping import GroupedReview
from discotool.store.pairs.curated import set_curated_language

SCRIPT = Script(
    {"But": CONTRAST, "Mais": CONTRAST, "mais": CONTRAST, "yet": CONTRAST, "and": CONJUNCTION, "so": RESULT},
    {"But": "Mais", "yet": "mais", "and": "mais"},
)
BUT = [(f"But {n} fell.", f"Mais {n} tomba.") for n in range(5)]
RARE = [
    ("It rained yet we left.", "Il a plu mais on part."),
    ("It rained and we left.", "Il pleut mais on sort."),
    ("We left so it ended.", "On sort, c'est fini."),
]


def project(folder, lines, script=SCRIPT):
    source, target = ("\n".join(side) for side in zip(*lines, strict=True))
    return parallel_project(folder, source, target, script, ("en", "fr"), force=True)


@pytest.fixture
def db(tmp_path):
    with project(tmp_path, [*BUT, *RARE]) as opened:
        yield opened


def curate(db, language):
    with db.store.write() as connection:
        set_curated_language(connection, language)


def listed(groups):
    return [(group.texts, size) for group, size in groups]


def statuses(db):
    return ["".join(side.status[0] for side in pair.sides) for pair in all_pairs(db)]


def accepted(db):
    return [[[mark.sense for mark in side.accepted] for side in pair.sides] for pair in all_pairs(db)]


def test_a_row_shows_the_end_of_the_text_before_its_sentence(db):
    review = GroupedReview(db)
    group = review.groups()[0][0]
    first, second, *_ = review.cases(group, review.members(group))
    assert [side.context for side in first.sides] == ["", ""]
    assert [side.context for side in second.sides] == ["But 0 fell.", "Mais 0 tomba."]
    assert second.lines[1].parts == ("", "Mais", " 1 tomba.")


def test_small_groups_gather_by_the_translations_connective_and_store_what_each_row_shows(db):
    review = GroupedReview(db)
    assert listed(review.groups()) == [(("but", "mais"), 5), ((None, "mais"), 2), (("so", ""), 1)]
    group = review.groups()[1][0]
    assert (group.is_mixed, group.label) == (True, "several senses")
    cases = sorted(review.cases(group, review.members(group)), key=lambda case: case.member)
    shown = [[[side.sense] for side in case.sides] for case in cases]
    review.decide(group, review.members(group))
    assert accepted(db)[5:7] == shown == [[[CONTRAST], [CONTRAST]], [[CONJUNCTION], [CONTRAST]]]


def test_the_group_under_review_keeps_its_last_cases(db):
    review = GroupedReview(db)
    group = review.groups()[0][0]
    review.decide(group, review.members(group)[:3])
    assert (group, 2) in review.groups(group)
    assert listed(review.groups())[0] == ((None, "mais"), 4)


def test_a_case_whose_sense_changed_within_its_group_is_not_accepted_unseen(tmp_path):
    script = Script({"and": CONJUNCTION, "et": CONJUNCTION, "yet": CONTRAST}, {"and": "et", "yet": "et"})
    with project(tmp_path, [("a and b", "a et b"), ("c yet d", "c et d")], script) as db:
        curate(db, "fr")
        editing.set_rule(db, "fr", "et", sense=CONTRAST)
        review = GroupedReview(db)
        ((group, _),) = review.groups()
        members = review.members(group)
        history.undo(db)
        ((group, _),) = review.groups()
        assert review.decide(group, members) is None
        assert accepted(db) == [[[], []]] * 2


def test_a_verdict_decides_and_bulk_accepts_only_the_curated_language(db):
    curate(db, "fr")
    review = GroupedReview(db)
    assert listed(review.groups()) == [(("but", "mais"), 5), ((None, "mais"), 2)]
    for group, _ in review.groups():
        assert not group.is_mixed
        cases = review.cases(group, review.members(group))
        assert {tuple(side.is_decided for side in case.sides) for case in cases} == {(False, True)}
        review.decide(group, review.members(group))
    assert (accepted(db)[:7], statuses(db)) == ([[[], [CONTRAST]]] * 7, ["ub"] * 7 + ["uu"])
    assert review.groups() == []
    # The English “so” is no suggestion for the French.
    ((group, size),) = review.negative_groups()
    review.decide(group, review.members(group))
    assert (size, statuses(db), review.negative_groups()) == (1, ["ub"] * 8, [])
    curate(db, "en")
    assert Counter(group.texts[0] for group, _ in review.groups()) == Counter(["but", "yet", "and", "so"])


def test_a_rejection_leaves_the_evidence_and_an_open_suggestion_there_holds_nothing_up(tmp_path):
    with project(tmp_path, [("But it fell so we left.", "Mais il tomba.")]) as db:
        curate(db, "fr")
        review = GroupedReview(db)
        ((group, _),) = review.groups()
        review.decide(group, review.members(group), verdict=Verdict.REJECT)
        assert [len(side.rejected) for side in pair_of(db).sides] == [0, 1]
        history.undo(db)
        review.decide(group, review.members(group))
        assert statuses(db) == ["ub"]


def test_sentences_without_suggestions_are_not_grouped_by_common_words(tmp_path):
    with project(tmp_path, [("It is part of the total on it, too.", "Rien.")]) as db:
        assert listed(GroupedReview(db).negative_groups()) == [(("", ""), 1)]


def test_the_shipped_lists_hold_only_words():
    lists = json.loads(connective_lists.STARTER_LISTS.read_bytes())
    odd = [entry for entries in lists.values() for entry in entries if set(entry) & set(".,?&_，：")]
    assert odd == []
    assert {"and", "albeit", "for", "in short"} <= set(lists["en"])


def test_a_corpus_lists_no_word_that_is_seldom_a_connective():
    sentences = [["on", "part", "of", "albeit", "for", "that", "is", "why"]] * 2 + [
        ["on", "part", "of", "for"]
    ] * 999
    counts = connective_lists.corpus_counts(
        sentences,
        explicit=Counter({"on": 1, "albeit": 1, "albeit ,": 1, "for": 10, ".": 3}),
        altlex=Counter({"part of": 12, "that is why": 2}),
        found=Counter({"whilst": 2, "once": 1}),
    )
    assert counts == {"albeit": 2, "for": 10, "that is why": 1, "whilst": 1}


def test_a_projects_list_takes_no_altlex_no_punctuation_and_no_rare_slip(tmp_path):
    with project(tmp_path, [("a b", "Voilà, donc, on part")], Script()) as db:
        for piece in ((0, 5), (7, 12)):
            curating.add(db, pair_of(db), 1, piece)
        curating.set_type(db, pair_of(db), mark_of(pair_of(db), "Voilà"), "AltLex")
        assert connective_list(db, "fr") == ["donc"]
    assert connective_lists.induced_entries("fr", Counter({"et": 6000, "sur": 1}), Counter()) == ["et"]


def test_a_mixed_group_shows_each_sense_and_is_not_accepted_beyond_the_screen(app, tmp_path, no_network):
    words = [f"w{letter}" for letter in "abcdefghijkl"]
    script = Script(dict.fromkeys(words, RESULT) | {"mais": CONTRAST}, dict.fromkeys(words, "mais"))
    with project(tmp_path, [(f"a {word} b", "a mais b") for word in words], script) as db:
        pass
    app.open(db.path).keys("Ctrl+3")
    groups, db = app.view.groups, app.view.project
    case = groups.controller.cases[0]
    assert [groups.canvas.label(side) for side in case.sides] == ["Result", "Contrast"]
    app.keys("Shift+Return")
    assert (groups.accept_all.isVisible(), set(statuses(db))) == (False, {"uu"})
    assert "a screenful at a time" in app.said
    # The French is the same in all.
    curate(db, "fr")
    app.keys("Ctrl+1", "Ctrl+3", "Shift+Return")
    assert set(statuses(db)) == {"ub"}
