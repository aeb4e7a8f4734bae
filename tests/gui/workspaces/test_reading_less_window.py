"""The keys for arguments, near misses, gaps, the quality target and the lexicon, in the real window."""

import pytest
from helpers import (
    CONTRAST,
    RESULT,
    Script,
    all_pairs,
    mark_of,
    pair_of,
    parallel_project,
    record,
    table,
    talk_of,
)

from discotool.corpus.relations.arguments import argument_choices
from discotool.corpus.relations.gaps import offered_gaps
from discotool.corpus.relations.passages import GapGuess
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import span_text
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest

SCRIPT = Script(
    {"but": CONTRAST, "ama": CONTRAST, "so": RESULT}, {"but": "ama"}, near=False, almost={"yet": 0.3}
)


def opened(app, tmp_path, source, target, languages=("en", "tr")):
    with parallel_project(tmp_path, source, target, SCRIPT, languages, force=True) as db:
        pass
    app.open(db.path).settle()
    app.view.scheduler.go_by_hand()
    return app.view.project


def arguments(side):
    return [tuple(side.text_of(span) for span in mark.arguments) for mark in side.accepted]


def test_enter_stores_the_arguments_on_screen_on_both_sides_and_no_others(app, encoder, tmp_path, ask):
    source = "It rained all day, but we walked home.\nThe shop was shut, but we waited outside."
    db = opened(app, tmp_path, source, "Yağmur yağdı, ama eve yürüdük.\nDükkan kapalıydı, ama bekledik.")
    app.keys("Return")
    assert [arguments(side) for side in pair_of(db).sides] == [[("", "")]] * 2
    app.keys("V", "Return")
    assert "on their way" in app.said
    app.settle()
    first = app.view.pairs.controller.shown_arguments[0].arguments
    app.keys("F")
    assert app.view.pairs.controller.shown_arguments[0].arguments != first
    assert pair_of(db, 2).sides[0].accepted == ()
    app.keys("Shift+F", "Return")
    assert [arguments(side) for side in pair_of(db, 2).sides] == [
        [("The shop was shut", "we waited outside")],
        [("Dükkan kapalıydı", "bekledik")],
    ]
    files = ask("export", db.path, "out", "--lang", "tr")["files"]
    (row,) = table(tmp_path / next(name for name in files if name.endswith(".rels")))
    assert row["unit1_txt"].startswith("Dükkan kapalıydı")


def test_arguments_that_are_scrolled_away_are_shown_before_enter_takes_them(app, no_network, tmp_path):
    clauses = ", but ".join(
        f"number {n} of the many long clauses goes on and on for a while" for n in range(14)
    )
    db = opened(app, tmp_path, clauses, "Tamam.")
    app.keys("V", "Return")
    assert (pair_of(db).status, "out of view" in app.said) == ("unseen", True)
    app.keys(*["Return"] * 13)
    assert [all(both) for both in arguments(pair_of(db).sides[0])] == [True] * 13


def test_imported_arguments_show_unasked_and_outlive_an_edit(app, no_network, write, ask, tmp_path):
    write("c/raw/t", "Call as soon as you land")
    write("c/ann/t", record("Explicit", "8..15", "Temporal.Asynchronous.Succession", "0..4", "16..24"))
    ask("import", "p.discotool", "c", "--lang", "en", "--as-suggestions")
    app.open(tmp_path / "p.discotool").settle()
    app.view.scheduler.go_by_hand()
    app.keys("[")
    assert app.view.pairs.argument_list.isVisible()
    app.keys("Return")
    assert arguments(pair_of(app.view.project).sides[0]) == [("Call", "you land")]


def test_a_note_unsure_a_third_language_and_the_language_filter(app, no_network, tmp_path, write):
    db = opened(app, tmp_path, "sad but true", "üzücü ama doğru")
    import_paths(
        db,
        ImportRequest(
            paths=[tmp_path / "en.txt", write("de.txt", "<b>traurig</b>")], languages=["en", "de"], force=True
        ),
    )
    app.keys("M")
    app.type("ask again")
    app.keys("Return", "?")
    mark = mark_of(pair_of(db), "but")
    assert (mark.note, mark.unsure, mark.accepted, pair_of(db).status) == ("ask again", True, True, "unseen")
    app.keys("N", "P")
    assert [side.sentence for side in app.view.pairs.controller.further] == ["<b>traurig</b>"]
    app.keys("Ctrl+3")
    groups = app.view.groups
    for index, wanted in ((1, []), (2, [("en", "tr")])):
        groups.languages.setCurrentIndex(index)
        groups.languages.activated.emit(index)
        assert [group.languages for group, _ in groups.controller.groups] == wanted


def test_a_target_mixes_checks_into_the_queue_and_says_when_to_stop(app, no_network, tmp_path):
    lines = ["\n".join(f"{n} {words}" for n in range(70)) for words in ("sad but true", "üzücü ama doğru")]
    db, panel = opened(app, tmp_path, *lines), app.view.pairs.queue.goal
    app.press(panel, "When can I stop")
    app.dialog.target.setValue(85)
    app.press(app.dialog, "Read riskiest")
    app.wait(lambda: panel.headline.text() == "No estimate yet")
    app.activate()
    controller = app.view.pairs.controller
    assert [controller.is_check(id_) for id_ in controller.queue.ids[:6]] == [False, False, True] * 2
    while not controller.tracker.standing.quality.reached:
        read = controller.tracker.standing.reviewed
        app.keys(*["Return"] * 3)
        app.wait(lambda read=read: controller.tracker.standing.reviewed == read + 3)
    assert panel.advice.text().startswith("You can stop")
    assert sum(pair.status == "unseen" for pair in all_pairs(db)) >= 30
    app.press(panel, "Export")
    assert (app.dialog.language.currentData(), app.dialog.subset.currentData()) == ("tr", "suggested")
    app.dialog.reject()


def test_in_talk_y_takes_a_near_miss_without_arguments_that_were_not_shown(app, no_network, tmp_path):
    db = opened(app, tmp_path, "It rained, yet we left.", "Gittik.")
    app.keys("Ctrl+2", "Y")
    assert [item.relation for item in talk_of(db).relations] == [Relation("Explicit", ((11, 14),))]
    app.keys("Return")
    relation = talk_of(db).relations[0].relation
    assert (relation.senses, relation.arg2) == ((CONTRAST,), ((15, 22),))


def test_space_passes_over_a_surely_empty_gap_and_f_only_shows_other_arguments(app, no_network, tmp_path):
    db = opened(app, tmp_path, "下雨了，路很滑，我们没出门，大家都在家。", "It rained.", ("zh", "en"))
    app.keys("Ctrl+2")
    here = app.view.talk.controller.here
    first = here.talk_side.items[0]
    guess = GapGuess((("nothing", 0.95), ("Implicit", 0.05)), (), ())
    app.view.answers.add_guesses(here.talk.id, {first.place: guess})
    app.keys("Space")
    assert here.focus is here.talk_side.items[1]
    shown = here.relation
    app.keys("F")
    tried = here.relation
    assert (tried.arguments != shown.arguments, talk_of(db).relations) == (True, ())
    app.keys("1", "Shift+G")
    assert talk_of(db).relations[0].relation.arguments == tried.arguments
    assert here.focus.place == first.place


@pytest.mark.parametrize("text", ["我们很累，所以，我们回家了。", "我们很累。其实，我们病了。所以，"])
def test_a_connective_alone_is_never_offered_as_an_argument(tmp_path, text):
    with parallel_project(tmp_path, text, "We were tired.", languages=("zh", "en"), force=True) as db:
        outline = talk_of(db).outline
    at = text.index("所以")
    choices = argument_choices(
        Relation("Explicit", ((at, at + 2),)), outline, inside=True, learned=(((0, 4), (at, at + 2)),)
    )
    spans = [(piece,) for gap in offered_gaps(outline) for piece in (gap.before, gap.after)]
    offered = {span_text(span, text) for span in (*spans, *(span for both in choices for span in both))}
    assert ("我们很累" in offered, offered & {"所以", "其实"}) == (True, set())


def test_the_lexicon_sets_rules_by_keys_and_the_inspector_shows_precedents(app, no_network, tmp_path):
    db = opened(app, tmp_path, "sad but true\nold but good\nso it is", "üzücü ama doğru\neski ama iyi\nböyle")
    app.keys("Return")
    precedents = app.view.pairs.inspector.precedents
    assert precedents.counts.text() == "Contrast 1"
    precedents.cases.lines[0].click()
    assert app.pair.id == 1
    app.keys("Ctrl+9")
    app.settle()
    assert app.view.lexicon.table.rows[0].entry.text == "but"
    app.keys("S")
    app.type("result")
    app.keys("Return", "Ctrl+F")
    app.type("So")
    app.keys("Return", "X")
    app.settle()
    assert (mark_of(pair_of(db, 2), "but").sense, pair_of(db, 3).sides[0].marks) == (RESULT, ())
    app.keys("Ctrl+Z")
    app.settle()
    assert (app.view.lexicon.current.entry.never, len(pair_of(db, 3).sides[0].marks)) == (False, 1)
