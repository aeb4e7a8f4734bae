"""A merge carries each correction of a text across once, and an undone correction stays undone."""

import shutil
from pathlib import Path

import pytest
from helpers import query, released, tok
from team_helpers import AND, BUT, DENIED, LEAD, TEXT, annotate, correct, rule, text_of, undo

import discotool

HAPPY = TEXT.replace("glad", "happy")


@pytest.fixture
def hand_out(team, ask):
    return lambda name: ask("handout", LEAD, name, "--annotator", name)


def merged(*others, into=LEAD):
    """The text after a merge that had nothing to ask."""
    with discotool.Project(into) as project:
        assert project.merge(*others)["questions"] == []
    return text_of(into)


def free_room(ask, write, path):
    ask("import", path, write("spare.txt", "Nothing to see."), "--lang", "en")
    assert ask("documents", path, "spare", "--remove", "--free-room")["forgotten_steps"] > 2


def take_back(path, how):
    if how == "undo":
        undo(path)
    else:
        correct(path, "happy", "glad")


@pytest.mark.parametrize("how", ["undo", "by hand"])
def test_a_correction_that_the_lead_took_back_after_handing_out_is_not_written_back(hand_out, how):
    correct(LEAD, "glad", "happy")
    hand_out("Ada")
    take_back(LEAD, how)
    annotate(LEAD, AND, done=False)
    correct("Ada", "Nobody", "No one")
    assert merged("Ada") == merged("Ada") == TEXT.replace("Nobody", "No one")


@pytest.mark.parametrize("how", ["undo", "by hand"])
def test_a_correction_that_its_annotator_took_back_leaves_the_leads_text(hand_out, how):
    hand_out("Ada")
    shutil.copy("Ada", "before")
    correct("Ada", "glad", "happy")
    shutil.copy("Ada", "between")
    assert merged("Ada") == merged("before") == HAPPY
    take_back("Ada", how)
    assert merged("Ada") == merged("between") == TEXT
    if how == "undo":
        undo("Ada", redo=True)
        assert merged("Ada") == HAPPY


def test_a_correction_that_was_undone_before_anybody_saw_it_conflicts_with_nothing(hand_out):
    hand_out("Ada")
    for path, word, other in (("Ada", "glad", LEAD), (LEAD, "cold", "Ada")):
        correct(path, word, "odd")
        undo(path)
        correct(other, word, word.upper())
    assert merged("Ada") == TEXT.replace("glad", "GLAD").replace("cold", "COLD")


def test_an_undone_merge_comes_again_from_its_author_and_not_from_a_later_hand_out(hand_out):
    hand_out("Ada")
    correct("Ada", "glad", "happy")
    assert merged("Ada") == HAPPY
    hand_out("Bo")
    undo(LEAD)
    assert merged("Bo") == TEXT
    assert merged("Ada") == HAPPY


@pytest.mark.parametrize(("who_undoes", "wanted"), [(LEAD, TEXT), ("Ada", HAPPY)], ids=["lead", "Ada"])
def test_a_correction_that_came_with_feedback_stays_the_leads_to_take_back(team, ask, who_undoes, wanted):
    team(Ada=[BUT], Bo=[DENIED])
    rule(LEAD, BUT, "Bo")
    correct(LEAD, "glad", "happy")
    ask("feedback", LEAD, "notes", "--annotator", "Ada")
    assert merged("notes", into="Ada") == merged("Ada") == HAPPY
    while text_of(who_undoes) == HAPPY:
        undo(who_undoes)
    assert merged("Ada", "notes") == wanted
    if who_undoes == LEAD:
        ask("feedback", LEAD, "more", "--annotator", "Ada")
        assert merged("more", into="Ada") == TEXT


@pytest.mark.parametrize("who_frees", [LEAD, "Ada"])
def test_freeing_room_forgets_no_correction(hand_out, ask, write, who_frees):
    hand_out("Ada")
    correct(LEAD, "rained", "poured")
    correct("Ada", "glad", "happy")
    free_room(ask, write, who_frees)
    assert merged("Ada") == HAPPY.replace("rained", "poured")


def test_numbers_decline_a_question_that_only_another_answer_raises(hand_out, ask):
    for name in ("Ada", "Bo"):
        hand_out(name)
    for path, word in ((LEAD, "content"), ("Ada", "happy"), ("Bo", "content")):
        correct(path, "glad", word)
    questions = ask("merge", LEAD, "Ada", "Bo", "--take", "1")["questions"]
    assert ([question["taken"] for question in questions], text_of(LEAD)) == ([True, False], HAPPY)


def test_a_merge_says_when_a_correction_costs_a_sentence_its_parse(ask, write):
    ask("import", "p", write("a.conllu", tok("*So we left")), "--lang", "en")
    ask("handout", "p", "Ada", "--annotator", "Ada")
    correct("Ada", "left", "went")
    assert "will not be exported" in ask("merge", "p", "Ada")["warnings"][0]


def test_freeing_room_keeps_the_corrections_of_an_earlier_release(ask, write):
    for name in ("team", "home"):
        released(Path(), f"format-3-{name}").rename(name)
    free_room(ask, write, "home")
    assert merged("home", into="team") == HAPPY


def test_an_earlier_releases_correction_that_is_undone_after_the_upgrade_leaves_the_leads_text(ask):
    for name in ("team", "home"):
        released(Path(), f"format-3-{name}").rename(name)
    assert merged("home", into="team") == HAPPY
    undo("home")
    assert merged("home", into="team") == TEXT


def test_an_earlier_releases_hand_out_does_not_bring_back_the_correction_that_it_was_given(hand_out):
    """Such a hand-out lists the lead's corrections, and the lead's project has no trace of an undone one."""
    correct(LEAD, "glad", "happy")
    hand_out("Ada")
    undo(LEAD)
    annotate(LEAD, AND, done=False)
    for path in (LEAD, "Ada"):
        query(path, "DELETE FROM settings WHERE key LIKE '%corrections%'")
    given = '[[1, [{"start": 40, "old": "glad", "new": "happy"}]]]'
    query("Ada", "INSERT INTO settings VALUES ('inherited corrections', ?)", given)
    assert merged("Ada") == TEXT
