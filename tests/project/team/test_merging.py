"""A merge loses nothing: not between folders, not between copies of one file, and not over a typo."""

import json
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    REASON,
    RESULT,
    annotated_talk,
    query,
    record,
    released,
    talk_of,
    tree,
)
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from team_helpers import (
    AND,
    BUT,
    CONCESSION,
    LEAD,
    SANG,
    THOUGH,
    annotate,
    at,
    change,
    correct,
    folder_with,
    gold_senses,
    handed_out,
    layers,
    opened,
    text_of,
)

import discotool
from discotool.corpus.team.text_merging import differences, side_by_side
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.spans import span_text
from discotool.project import history
from discotool.project.file.layers import annotations_of
from discotool.project.talks import annotating, recutting
from discotool.project.team import merging


def sizes(ask, path="p.discotool"):
    return {name: own["relations"] for name, own in ask("stats", path)["layers"].items()}


def words(path, name):
    with opened(path) as db:
        (work,) = annotations_of(db, [1])
    return [
        [span_text(span, work.text) for span in (one.signal, one.arg1, one.arg2)]
        for one in work.layers[name].relations
    ]


@pytest.fixture
def lines(ask, write):
    ask("import", "p.discotool", folder_with(write, "text", [""] * 3), "--lang", "en")


@pytest.mark.parametrize(
    ("commands", "wanted"),
    [
        ([["anna/corpus", "ben/corpus"]], {"anna": 3, "ben": 1}),
        ([["."]], {"anna": 3, "ben": 1}),
        ([["anna/corpus"], ["ben/corpus"]], {"corpus": 3, "corpus (ben)": 1}),
    ],
)
def test_two_folders_of_one_name_are_two_annotators(lines, ask, write, commands, wanted):
    folder_with(write, "round/anna/corpus", [RESULT] * 3)
    folder_with(write, "round/ben/corpus", [REASON, "", ""])
    for paths in commands:
        ask("merge", "p.discotool", *(Path("round", path) for path in paths))
    assert sizes(ask) == wanted
    for paths in reversed(commands):
        assert ask("merge", "p.discotool", *(Path("round", path) for path in paths))["documents"] == 0


def test_a_folder_deletes_and_replaces_only_what_is_confirmed(lines, ask, write):
    ask("merge", "p.discotool", folder_with(write, "Bo", [RESULT] * 3))
    held = ask("merge", "p.discotool", folder_with(write, "Bo", [REASON, "", RESULT]))
    assert [one["kind"] for one in held["questions"]] == ["change", "deletion"]
    assert "--take" in held["warnings"][-1] and REASON in held["warnings"][-1]
    assert sorted(gold_senses("p.discotool")) == [RESULT] * 3
    assert ask("merge", "p.discotool", "Bo", "--take", "2")["deleted"] == 1
    assert gold_senses("p.discotool") == [RESULT] * 2
    assert ask("merge", "p.discotool", "Bo", "--take", "all")["changed"] == 1
    assert gold_senses("p.discotool") == [REASON, RESULT]
    older = ask("merge", "p.discotool", folder_with(write, "Bo", [RESULT] * 3))
    assert ([one["kind"] for one in older["questions"]], older["documents"]) == (["change", "return"], 0)
    assert gold_senses("p.discotool") == [REASON, RESULT]


def test_a_folder_keeps_its_rejected_records_and_extra_fields_also_after_an_older_one(lines, ask, write):
    old = record("Explicit", "8..10", RESULT) + "\n"
    new = (
        old
        + record("Explicit", "28..30", REASON)
        + "L7|mine\n"
        + record("Explicit", "48..50", RESULT, adjudication="Rejected")
        + "\n"
    )
    folder = folder_with(write, "Bo", [""] * 3)
    for content in (new, old):
        write("Bo/ann/t.txt", content)
        ask("merge", "p.discotool", folder)
        ask("export", "p.discotool", "out", "--format", "pdtb", "--annotator", "Bo", "--overwrite")
        assert tree(Path("out"))["ann/train/t.txt"] == new.encode()
    for _ in range(2):
        ask("undo", "p.discotool")
    assert sizes(ask) == {}
    assert ask("merge", "p.discotool", folder)["added"] == 1


def test_a_folder_with_a_typo_fits_and_its_spelling_is_offered(lines, ask, write):
    write("Bo/raw/t.txt", "Line 00 so it goes on.\nLine 01 so it goes.\nLine 02 so it goes.\n")
    write("Bo/ann/t.txt", record("Explicit", "31..33", RESULT))
    correct("p.discotool", "02", "two")
    (question,) = ask("merge", "p.discotool", "Bo")["questions"]
    assert "goes on" in question["there"].replace("[", "").replace("]", "")
    assert words("p.discotool", "Bo") == [["so", "", ""]]
    assert ask("merge", "p.discotool", "Bo", "--take", "1")["corrections"] == 1
    assert text_of("p.discotool") == "Line 00 so it goes on.\nLine 01 so it goes.\nLine two so it goes.\n"
    assert words("p.discotool", "Bo") == [["so", "", ""]] and ask("check", "p.discotool")["ok"]


def test_another_text_of_the_same_name_is_refused(lines, run, write):
    write("Bo/raw/t.txt", "Nothing here is as it was, so the offsets say nothing at all about the text.\n")
    write("Bo/ann/t.txt", record("Explicit", "27..29", RESULT))
    assert "differs too much from the one in this project" in run("merge", "p.discotool", "Bo").err


@pytest.fixture
def copies(team, ask):
    """Ada's hand-out with a first relation, at home and at work."""
    ask("handout", LEAD, "home", "--annotator", "Ada")
    annotate("home", AND, done=False)
    shutil.copy("home", "work")


def review(path, words):
    with opened(path) as db:
        annotating.mark_reviewed(db, talk_of(db), at(words)[0][0], sparing=((0, at(words)[0][0] - 1),))


@pytest.mark.parametrize("order", [("home", "work"), ("work", "home")])
def test_two_copies_of_a_hand_out_bring_both_their_reviews(copies, ask, order):
    annotate("home", BUT, done=False)
    review("home", "Nobody")
    annotate("work", SANG, done=False)
    review("work", "We sang")
    for path in (*order, *order):
        ask("merge", LEAD, path)
    relations, reviews, _ = layers(LEAD)["Ada"]
    assert (set(relations), len(reviews)) == ({AND, BUT, SANG}, 2)


def test_one_relation_changed_in_both_copies_is_a_dispute(copies, ask, run):
    change("home", AND, senses=(RESULT,))
    change("work", AND, senses=(REASON,))
    assert "in two copies" in ask("merge", LEAD, "home", "work")["warnings"][0]
    assert "differ in 1 case" in run("export", LEAD, "out").err
    assert "needs two annotators" in run("agreement", LEAD).err
    change("work", AND, senses=(RESULT,))
    ask("merge", LEAD, "work", "home")
    assert gold_senses(LEAD) == [RESULT]


@pytest.mark.parametrize("order", [("home", "work"), ("work", "home")])
def test_a_change_outlives_a_deletion_that_never_saw_it(copies, ask, order):
    change("home", AND)
    change("work", AND, senses=(REASON,))
    assert "The changed version stays" in ask("merge", LEAD, *order)["warnings"][0]
    assert gold_senses(LEAD) == [REASON]


def test_corrections_on_both_sides_are_carried_across(team, ask):
    for name in ("Ada", "Bo"):
        ask("handout", LEAD, name, "--annotator", name)
        annotate(name, BUT, SANG)
    correct(LEAD, "rained", "was raining")
    correct("Ada", "glad", "very happy")
    correct("Bo", "Nobody", "No one")
    before = text_of(LEAD)
    assert ask("merge", LEAD, "Ada", "Bo")["corrections"] == 2
    assert text_of(LEAD) == before.replace("glad", "very happy").replace("Nobody", "No one")
    wanted = [["but", "we stayed in", "we were very happy"], ["", "No one left", "We sang"]]
    assert words(LEAD, "Ada") == words(LEAD, "Bo") == wanted
    assert ask("export", LEAD, "out")["reviewed"] == 3 and ask("check", LEAD)["ok"]
    assert ask("merge", LEAD, "Bo", "Ada")["documents"] == 0
    correct("Ada", "happy", "merry")
    assert ask("merge", LEAD, "Ada")["questions"] == [] and "very merry" in text_of(LEAD)
    for _ in range(2):
        ask("undo", LEAD)
    assert (text_of(LEAD), layers(LEAD)) == (before, {})


@pytest.mark.parametrize(("answer", "word"), [("none", "content"), ("1", "happy")])
def test_where_both_corrected_the_same_words_it_shows_them_and_asks(team, ask, run, answer, word):
    ask("handout", LEAD, "Ada", "--annotator", "Ada")
    annotate("Ada", BUT, SANG)
    correct(LEAD, "glad", "content")
    correct("Ada", "glad", "happy")
    refusal = run("merge", LEAD, "Ada").err
    assert "were [content] even" in refusal and "were [happy] even" in refusal and layers(LEAD) == {}
    assert "no question 2" in run("merge", LEAD, "Ada", "--take", "2").err
    ask("merge", LEAD, "Ada", "--take", answer)
    assert words(LEAD, "Ada") == [["but", "we stayed in", f"we were {word}"], ["", "Nobody left", "We sang"]]
    assert ask("merge", LEAD, "Ada")["questions"] == []


@pytest.mark.parametrize("undone", [0, 2])
def test_copies_that_parted_in_format_3_lose_nothing(ask, undone):
    """The project has merged Ada's first state, then Bo's. At home she has since changed “and”, corrected a
    word and reopened a sentence. At work she has deleted “but” and added a relation."""
    for name in ("team", "home", "work"):
        released(Path(), f"format-3-{name}").rename(name)
    for _ in range(undone):
        ask("undo", "team")
    assert "The changed version stays" in ask("merge", "team", "home", "work")["warnings"][0]
    assert ask("merge", "team", "work", "home")["documents"] == 0
    relations, reviews, _ = layers("team")["Ada"]
    assert ([one.senses for one in relations], len(reviews)) == ([(RESULT,), (CONTRAST,), (RESULT,)], 2)
    assert "happy" in text_of("team") and ask("check", "team")["ok"]


@pytest.fixture
def parted(ask):
    """Real files of format 3. The lead has merged Ada's hand-out, which she then copied.

    At home she changed “and” and “but”. At work she changed “and” twice, changed and then deleted “but”, and
    changed “even though”, which she had already edited before the lead's merge.
    """
    for name in ("lead", "home", "work"):
        released(Path(), f"format-3-parted-{name}").rename(name)


def senses_by_connective(path):
    found = {}
    for relations, _, _ in layers(path).values():
        for relation in relations:
            found.setdefault(relation.signal, []).extend(relation.senses)
    return [sorted(found.get(relation.signal, [])) for relation in (AND, BUT, THOUGH)]


@pytest.mark.parametrize("order", [("home", "work"), ("work", "home")])
@pytest.mark.parametrize("edited_since", [None, "home", "work"])
def test_copies_that_both_edited_a_relation_in_format_3_keep_both_versions(parted, ask, order, edited_since):
    if edited_since:
        change(edited_since, AND, note="After the upgrade")
    for path in order:
        ask("merge", "lead", path)
    assert senses_by_connective("lead") == [[REASON, RESULT], [CONCESSION], [CONTRAST]]
    assert ask("merge", "lead", *order)["documents"] == 0
    change("home", AND, senses=(CONJUNCTION,))
    ask("merge", "lead", *order)
    assert senses_by_connective("lead") == [[REASON, CONJUNCTION], [CONCESSION], [CONTRAST]]


def test_what_the_lead_changed_in_format_3_after_a_merge_outlives_the_next_merge(parted, ask):
    before, after = ({"senses": [sense]} for sense in (CONJUNCTION, RESULT))
    query("lead", "UPDATE relations SET senses = ?, revision = 3 WHERE id = 1", json.dumps([RESULT]))
    query(
        "lead",
        "INSERT INTO steps (annotator_id, name, made, undone, places, changes) VALUES (2, 'Set', 0, 0, ?, ?)",
        "[[1,10,13]]",
        json.dumps([["relations", 1, before, after]]),
    )
    ask("merge", "lead", "work")
    assert senses_by_connective("lead")[0] == [REASON, RESULT]


def test_a_later_state_of_one_file_of_format_3_replaces_the_earlier_also_after_corrections(parted, ask):
    correct("lead", "rained", "was raining")
    correct("work", "cold", "freezing")
    ask("merge", "lead", "work")
    assert [relation.senses for relation in layers("lead")["Ada"][0]] == [(REASON,), (CONTRAST,)]
    assert list(layers("lead")) == ["Ada"]


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 5), st.text("ab c.", max_size=4)), max_size=5))
def test_corrections_side_by_side_and_differences_give_the_corrected_text(edits):
    text = now = "one two. three four. five 所以 six"
    made = []
    for start, length, new in edits:
        if old := now[start : start + length]:
            made.append(Correction(start, old, new))
            now = made[-1].applied_to(now)
    for found in (side_by_side(text, made), differences(text, now)):
        result = text
        for one in reversed(found):
            assert result.startswith(one.old, one.start)
            result = one.applied_to(result)
        assert result == now


VERBS = (
    "add",
    "add",
    "remove",
    "resense",
    "resense",
    "review",
    "reopen",
    "undo",
    "correct",
    "copy",
    "merge",
    "unmerge",
)
STEPS = st.lists(
    st.tuples(st.sampled_from(VERBS), st.integers(0, 3), st.integers(0, 90)), min_size=6, max_size=18
)


def holdings(path):
    """Each relation with the note that names its state, and each review's row, without any offsets."""
    return {
        *query(path, "SELECT uuid, note FROM relations WHERE NOT deleted"),
        *query(path, "SELECT stamp, status FROM reviews"),
    }


def edit(db, verb, number, serial):
    talk = talk_of(db)
    item = talk.relations[number % len(talk.relations)] if talk.relations else None
    word = talk.outline.words[number % len(talk.outline.words)]
    if verb == "add":
        annotated_talk(db, replace(AND, signal=(word,), arg1=(), arg2=(), note=f"state {serial}"))
    elif verb == "remove" and item:
        annotating.remove(db, talk, item)
    elif verb == "resense" and item:
        changed = replace(
            item.relation, senses=((CONTRAST, CONJUNCTION)[number % 2],), note=f"state {serial}"
        )
        annotating.save(db, talk, item, changed, "Edit")
    elif verb == "review":
        annotating.mark_reviewed(db, talk, word[0])
    elif verb == "reopen":
        annotating.reopen(db, talk, word)
    elif verb == "correct":
        recutting.correct(db, talk, word, f"{talk.text[slice(*word)]}{'x' * (1 + serial % 3)}")
    elif verb == "undo":
        history.undo(db)


@pytest.fixture(scope="module")
def handed(tmp_path_factory):
    """A project, and hand-outs for Ada and Bo with some work done."""
    _, ada, _ = handed_out(tmp_path_factory.mktemp("handed"))
    annotate(ada, AND, THOUGH)
    return ada.parent


@pytest.mark.slow
@settings(max_examples=8, phases=[Phase.generate])
@given(STEPS, st.randoms(use_true_random=False))
def test_whatever_any_copy_holds_is_there_after_merging_in_any_order_unless_its_author_gave_it_up(
    handed, steps, draws
):
    with TemporaryDirectory() as name:
        lead, *files = (
            Path(shutil.copy(handed / one, Path(name, f"{n}")))
            for n, one in enumerate(("lead", "Ada", "Ada", "Bo"))
        )
        # By file: what it has ever held, in itself or before it was copied; and what an undo brought back.
        past, restored = {path: holdings(path) for path in files}, set()
        for serial, (verb, which, number) in enumerate(steps):
            path = files[which % len(files)]
            if verb == "copy":
                files.append(Path(shutil.copy(path, Path(name, f"copy {serial}"))))
                past[files[-1]] = set(past[path])
            elif verb in ("merge", "unmerge"):
                with opened(lead) as db:
                    before = history.next_step(db)
                    merging.merge(db, [path], take=bool(number % 2))
                    if verb == "unmerge" and history.next_step(db) != before:
                        history.undo(db)
            elif verb == "correct" and which == 3:
                with opened(lead) as db:
                    edit(db, verb, number, serial)
            else:
                before = holdings(path)
                with opened(path) as db, suppress(discotool.DiscotoolError):
                    edit(db, verb, number, serial)
                restored |= (holdings(path) - before) & past[path]
                past[path] |= holdings(path)
        with opened(lead) as db:
            for path in draws.sample(files, len(files)):
                merging.merge(db, [path], take=False)
            assert merging.merge(db, files).figures["documents"] == 0
        held = set().union(*map(holdings, files))
        given_up = set().union(*(past[path] - holdings(path) for path in files))
        assert held - given_up <= holdings(lead) <= held
        assert holdings(lead) & given_up <= restored
        with discotool.Project(lead) as project:
            assert project.check()["damage"] == []
        # Every connective is still on a whole word, however that is spelled now.
        with opened(lead) as db:
            edges = {edge for word in talk_of(db).outline.words for edge in word}
            signals = [
                one.signal for layer in annotations_of(db, [1])[0].layers.values() for one in layer.relations
            ]
        assert all(signal and edges.issuperset(signal[0]) for signal in signals)
