"""A project lead's round in the real window, and the statistics."""

import getpass
from contextlib import closing
from dataclasses import replace

import pytest
from helpers import CONJUNCTION, CONTRAST, RESULT, Script, all_pairs, parallel_project
from PySide6.QtWidgets import QLabel
from team_helpers import (
    AND,
    BUT,
    CONCESSION,
    DENIED,
    SANG,
    TEXT,
    annotate,
    at,
    correct,
    folder_with,
    senses_in,
)

from discotool.corpus.relations import tallies, translation
from discotool.corpus.text.spans import shifted
from discotool.project.file import annotators
from discotool.project.file.opening import open_project
from discotool.project.pairs import curating
from discotool.project.statistics import surveying
from discotool.project.team import merging

pytestmark = pytest.mark.usefixtures("no_models")


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    monkeypatch.setenv("DISCOTOOL_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(
        "discotool.gui.services.suggestion_scheduler.SuggestionScheduler.wake", lambda self: None
    )


def page(app, title):
    statistics = app.view.statistics
    app.keys("Ctrl+6")
    titles = [statistics.list.item(n).text() for n in range(statistics.list.count())]
    statistics.list.setCurrentRow(titles.index(title))
    app.settle()
    return statistics.page


def test_the_name_is_asked_for_once(app, ask, write, tmp_path):
    for name in "ab":
        ask("import", f"{name}.discotool", write("talk.txt", TEXT), "--lang", "en")
    team = app.open(tmp_path / "a.discotool").view.team
    assert annotators.current(app.view.project) == getpass.getuser()
    team.question.setFocus()
    app.type("Lena")
    app.keys("Return")
    app.open(tmp_path / "b.discotool")
    assert not (app.view.team.question.isVisible() or app.view.team.button.isVisible())
    assert [ask("annotator", f"{name}.discotool")["annotator"] for name in "ab"] == ["Lena", "Lena"]


def test_hand_out_merge_compare_adjudicate_and_export(app, ask, write, tmp_path):
    ask("import", "p.discotool", write("talk.txt", TEXT), "--lang", "en", "--annotator", "Lena")
    app.open(tmp_path / "p.discotool")
    work = {"Ada": [AND, BUT, SANG], "Bo": [AND, replace(BUT, senses=(CONCESSION,), note="<b>why</b>")]}
    for name, relations in work.items():
        app.window.actions_by_id["hand_out"].trigger()
        app.dialog.annotator.setCurrentText(name)
        app.press(app.dialog, "Write")
        app.settle()
        annotate(tmp_path / f"p-{name}.discotool", *relations)
    for expected in ("Ada: 3 relations added", "nothing new"):
        app.window.actions_by_id["merge"].trigger()
        app.dialog.files.edit.setText(" | ".join(str(tmp_path / f"p-{name}.discotool") for name in work))
        for title in ("Preview", "Merge"):
            app.press(app.dialog, title)
            app.settle()
        assert expected in app.window.notice.text
    app.activate()

    assert list(page(app, "Progress").table.all_rows())[1:] == [["Ada", 3, 0, 3, 0, 0], ["Bo", 3, 0, 2, 0, 0]]
    agreement = page(app, "Agreement")
    assert list(agreement.table.all_rows())[3][:5] == ["Ada and Bo", "Sense, level 2", 2, 3, "too few to say"]
    agreement.confusion.setFocus()
    agreement.confusion.setCurrentCell(1, 1)
    app.keys("Return")
    app.settle()
    cases = app.view.adjudicate
    assert [case.differences for _, case in cases.controller.rows] == [("sense",)]
    assert "<b>why</b>" in [one.text() for one in cases.cards.findChildren(QLabel)]

    app.keys("R")
    app.type("It denies an expectation")
    app.keys("Return", "E")
    assert ask("adjudicate", "p.discotool")["settled"] == 0
    app.keys("S")
    app.type("Cause.Result")
    app.keys("Return", "Ctrl+7")
    app.settle()
    case = cases.controller.current[1]
    assert (case.gold.relation.senses, case.ruling.reason, case.ruling.by) == (
        (RESULT,),
        "It denies an expectation",
        "Lena",
    )
    assert (case.versions["Ada"].relation.senses, annotators.person(app.view.project)) == (
        (CONTRAST,),
        "Lena",
    )

    app.keys("Ctrl+E")
    app.dialog.format.setCurrentIndex(1)
    app.press(app.dialog, "Export")
    app.settle()
    assert "differ in 1 case" in app.window.notice.text
    app.press(app.window.notice, "Use Ada")
    app.settle()
    assert senses_in(tmp_path / "p-pdtb") == [CONJUNCTION, RESULT, RESULT]

    app.activate()
    cases.controller.choose("disputed")
    cases.focus_text()
    app.keys("2", "Ctrl+Return")
    app.settle()
    assert list(page(app, "Types").table.all_rows())[1:] == [
        ["Explicit", 2, 0, 2, "100.0%"],
        ["Total", 2, 0, 2, "100.0%"],
    ]
    app.view.statistics.page.chart.save(tmp_path / "types.svg")
    assert "Within a sentence" in (tmp_path / "types.svg").read_text()
    app.keys("Ctrl+Z", "Ctrl+Z")
    assert ask("adjudicate", "p.discotool")["settled"] == 1


@pytest.mark.slow
def test_a_round_with_typos_and_copies_ends_in_feedback_and_a_release(app, ask, write, tmp_path):
    ask("import", "p.discotool", write("talk.txt", TEXT), "--lang", "en", "--annotator", "Lena")
    for name, relations in {
        "Ada": [],
        "Bo": [AND, BUT],
        "Cem": [AND, replace(BUT, senses=(CONCESSION,))],
    }.items():
        ask("handout", "p.discotool", name, "--annotator", name, "--blind")
        annotate(name, *relations, done=bool(relations))
    correct("p.discotool", "sang", "sung")
    correct("Bo", "sang", "danced")
    app.open(tmp_path / "p.discotool")
    app.keys("Ctrl+Shift+M")
    app.dialog.files.paths = [tmp_path / name for name in ("Ada", "Bo", "Cem")]
    app.press(app.dialog, "Preview")
    app.settle()
    assert "We [danced]" in app.dialog.questions.item(0).text()
    for title in ("Tick all", "Merge"):
        app.press(app.dialog, title)
    app.settle()
    app.activate()

    app.keys("Ctrl+7")
    app.settle()
    app.keys("1")
    assert app.said == "Ada has no version of this case."
    app.keys("R")
    app.type("An expectation is denied")
    app.keys("Return", "3", "Ctrl+2")
    talk = app.view.talk
    assert [item.relation.senses for item in talk.controller.here.talk.relations] == [
        (CONJUNCTION,),
        (CONCESSION,),
    ]
    app.keys("N", "S")
    app.type("Cause.Result")
    app.keys("Return", "Shift+P", "F3")
    app.dialog.text.setPlainText("Arg2 <b>follows</b>.")
    app.press(app.dialog, "Save")
    app.activate()
    assert talk.inspector.guideline.text.text() == "Arg2 <b>follows</b>."
    assert "we stayed in" in talk.inspector.guideline.examples[0].text()

    app.window.actions_by_id["feedback"].trigger()
    app.dialog.annotator.setCurrentText("Bo")
    app.press(app.dialog, "Write")
    app.settle()
    app.window.actions_by_id["export"].trigger()
    app.dialog.format.setCurrentText("Release")
    app.press(app.dialog, "Export")
    app.settle()
    assert senses_in(tmp_path / "p-release/pdtb/en") == [RESULT, CONCESSION]
    assert "We danced" in (tmp_path / "p-release/jsonl/train.jsonl").read_text(encoding="utf-8")

    cases = app.open(tmp_path / "p-Bo-feedback.discotool").view.adjudicate
    app.activate()
    app.settle()
    app.keys("X", "Space")
    assert (len(cases.controller.rows), cases.given_reason.text()) == (2, "“An expectation is denied”")
    app.keys("E")
    assert app.view.talk.controller.here.focus.relation == BUT


def test_the_statistics_are_narrowed_and_compared(app, ask, write, tmp_path):
    for number, senses in enumerate(([RESULT, CONTRAST], [RESULT] * 3), start=1):
        ask(
            "import",
            "p.discotool",
            folder_with(write, f"{number}/Ada", senses),
            "--lang",
            "en",
            "--annotator",
            "Ada",
            "--as-new",
        )
        ask("merge", "p.discotool", folder_with(write, f"{number}/Bo", senses), "--annotator", "Bo")
        ask("documents", "p.discotool", number, "--set", f"cycle={number}")
    app.open(tmp_path / "p.discotool")

    def choose(box, title):
        box.setCurrentText(title)
        box.activated.emit(box.currentIndex())
        app.settle()

    compared = page(app, "Comparison")
    choose(compared.boxes["level"], "Senses, level 1")
    assert list(compared.table.all_rows())[1] == ["Contingency", 1, "50.0%", 3, "100.0%"]
    agreement = page(app, "Agreement")
    choose(agreement.by, "By cycle")
    assert [row[:3] for row in agreement.table.all_rows()][1:3] == [
        ["1", "Relation type", 2],
        ["2", "Relation type", 3],
    ]
    choose(app.view.statistics.bar.where, "cycle: 2")
    assert list(page(app, "Types").table.all_rows())[-1][-2] == 3
    assert page(app, "Overview").sizes.text().startswith("1 document,  3 sentences")


def test_how_connectives_are_translated(tmp_path):
    script = Script({"so": RESULT, "yani": RESULT, "ama": CONTRAST}, {"so": "yani", "left": "gittik"})
    with parallel_project(
        tmp_path, "so we left\n" * 4, "yani gittik\nyani gittik\ngittik ama\ngittik", script
    ) as db:
        for pair in all_pairs(db)[:3]:
            curating.accept_pair(db, pair)
        survey = surveying.survey(db)
        there, back = (
            translation.by_connective([case for case in survey.translated("gold", *tags) if case.is_known], 2)
            for tags in (("en", "tr"), ("tr", "en"))
        )
        assert there.header[1:4] == ["Total", "Explicit", "Not linked"]
        assert there.rows[0] == ["so", 3, 2, 1, 0, "0.0%", "yani 2"]
        assert back.rows[1] == ["ama", 1, 0, 1, 0, "0.0%", ""]
        assert tallies.connectives(survey.annotated("gold", "tr")).rows == [
            ["yani", 2, 0, "66.7%", "Cause 2"],
            ["ama", 1, 0, "33.3%", "Contrast 1"],
        ]
        assert tallies.senses(survey.annotated("gold"), 1).rows[0][:3] == ["Contingency", 5, "83.3%"]


def test_the_statistics_of_ted_cdb_are_its_published_counts(ask, shared, tmp_path):
    ask("import", "p.discotool", shared / "corpora/ted-cdb", "--lang", "zh")
    table = [
        line.split("|")[3:-1]
        for line in (shared / "corpora/README.md").read_text().splitlines()
        if line.startswith("| `ted-cdb/") and line.count("|") > 9
    ]
    counts = [sum(int(cell.strip() or 0) for cell in column) for column in zip(*table, strict=True)]
    with closing(open_project(tmp_path / "p.discotool")) as db:
        rows = tallies.types(surveying.survey(db).annotated("gold")).rows
    assert [row[-2] for row in rows] == list(filter(None, counts))


def adjudicate(app, ask, write, tmp_path, text=TEXT, **relations):
    """Opens Adjudicate on a project in which each of the named annotators has their relations."""
    ask("import", "p.discotool", write("talk.txt", text), "--lang", "en", "--annotator", "Lena")
    for name, given in relations.items():
        ask("annotator", "p.discotool", name)
        annotate("p.discotool", *given, done=False)
    ask("annotator", "p.discotool", "Lena")
    app.open(tmp_path / "p.discotool")
    app.keys("Ctrl+7")
    app.wait(lambda: app.view.adjudicate.controller.current)
    app.settle()
    return app.view.adjudicate


def drawn(cases):
    labels = [label for label in cases.cards.findChildren(QLabel) if label.isVisibleTo(cases.cards)]
    return " ".join(label.text().replace("\u200b", "") for label in labels)


def test_a_command_announces_its_own_step_and_no_earlier_one(app, ask, write, tmp_path):
    cases = adjudicate(app, ask, write, tmp_path, Ada=[BUT], Bo=[DENIED])
    app.keys("2")
    assert app.said == "Saved: Take Bo's version"
    app.keys("R", "Return")
    assert app.said == "Nothing changed."
    app.keys("U")
    assert app.said == "Saved: Reopen the case"
    cases.commands["adjudicate.reopen"]()
    assert app.said == "Nothing changed."


def test_cards_draw_each_direction_and_use_dots_only_for_gaps(app, ask, write, tmp_path):
    filler = "and so it went on " * 30
    text = f"{filler}. {TEXT} {filler}."
    moved = DENIED.with_spans_moved(lambda span: shifted(span, len(filler) + 2))
    ada = replace(moved, arg1=((100, moved.arg1[0][1]),))
    bo = replace(ada, senses=("Comparison.Concession.Arg2-as-denier", RESULT))
    cases = adjudicate(app, ask, write, tmp_path, text, Ada=[ada], Bo=[bo])
    assert all(sense in drawn(cases) for sense in (*ada.senses, *bo.senses))
    assert "…" not in drawn(cases) and "characters not shown" in drawn(cases)


def test_a_late_version_with_another_arg1_is_shown_beside_the_gold(app, ask, write, tmp_path):
    cases = adjudicate(app, ask, write, tmp_path, Ada=[SANG], Bo=[replace(SANG, senses=(CONTRAST,))])
    app.keys("1")
    ask("handout", "p.discotool", "Cem", "--annotator", "Cem")
    annotate("Cem", replace(SANG, arg1=at("we were glad")))
    app.view.project.catch_up()
    merging.merge(app.view.project, [tmp_path / "Cem"])
    app.wait(lambda: (current := cases.controller.current) and "Cem" in current.case.versions)
    app.settle()
    assert "Gold" in drawn(cases) and "not ruled on" in cases.state.text()
    app.keys("G")
    assert (app.said, ask("adjudicate", "p.discotool")["disputed"]) == ("Saved: Keep the gold", 0)
