"""The Talk workspace, by keys and mouse. No encoder is at hand: suggestions are set beforehand."""

from contextlib import closing

import pytest
from helpers import CONTRAST, RESULT, Script, record, table
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from discotool.corpus.text.spans import span_text
from discotool.project.exporting import ExportRequest, export
from discotool.project.file.opening import creating, open_project, set_setting
from discotool.project.importing import importing
from discotool.project.pairs import suggesting

TEXT = "It rained all day, so we left. The road was wet. Al had one tip: bring a lamp. Why? It gets dark."


@pytest.fixture
def talk(app, tmp_path, no_network):
    def opened(text=TEXT, language="en", tags=None):
        with creating(tmp_path / "p.discotool") as db:
            importing.import_pasted(db, "talk", text, language, "train")
            suggesting.suggest(db, Script({"so": RESULT} if tags is None else tags))
            set_setting(db, "download declined", True)
        app.open(tmp_path / "p.discotool").keys("Ctrl+2")
        return app.view.talk

    return opened


def stored(workspace):
    """Each relation as its type, its senses, and the texts of its spans."""
    talk = workspace.controller.here.talk
    relations = (item.relation for item in talk.relations)
    return [
        (r.type, *r.senses, *(span_text(span, talk.text) for span in r.spans.values())) for r in relations
    ]


def selected(workspace):
    here = workspace.controller.here
    return here.talk.text[slice(*here.selection.piece)]


def test_a_usual_explicit_relation_takes_two_keys_and_an_implicit_one_two_more(app, talk):
    workspace = talk()
    app.keys("Tab", "Return")
    assert stored(workspace) == [("Explicit", RESULT, "so", "It rained all day", "we left")]
    sense, _, word = workspace.controller.offers()[1]
    app.keys("2", "Return")
    assert stored(workspace)[1] == ("Implicit", sense, "It rained all day, so we left", "The road was wet")
    assert workspace.controller.here.talk.relations[1].relation.inserted == (word,)


def test_a_colon_is_offered_and_a_question_is_hypophora(app, talk):
    workspace = talk()
    app.keys("Tab", "Tab", "Return", "Return")
    assert "Choose a sense" in app.window.message.text()
    app.keys("O", "G", "Return")
    assert stored(workspace) == [
        ("AltLex", "Expansion.Level-of-detail.Arg2-as-detail", ":", "Al had one tip", "bring a lamp"),
        ("NoRel", "Al had one tip: bring a lamp", "Why"),
        ("Hypophora", "Why", "It gets dark"),
    ]


def test_the_selection_moves_by_character_word_clause_and_sentence(app, talk):
    workspace = talk()
    for keys, text in (
        ("Ctrl+Right", "It rained all day"),
        ("Ctrl+Right", "so we left"),
        ("Shift+Down", "so we left. The road was wet"),
        ("Up", "It rained all day, so we left"),
        ("Home Right Ctrl+Shift+Right", "rained all day"),
        ("Shift+Left", "rained all"),
        ("Alt+Right Alt+Shift+Right", "ra"),
    ):
        app.keys(*keys.split())
        assert selected(workspace) == text


def test_chinese_comma_gaps_pieces_and_a_connective_inside_arg2(app, talk):
    workspace = talk("𠮷野来了，但是走了。因为下雨所以取消，大家回家。", "zh", {})
    app.keys("G")
    assert selected(workspace).startswith("但")
    app.keys("Alt+Right", "Alt+Shift+Right", "C", "S")
    app.type("contrast")
    app.keys("Return")
    assert stored(workspace) == [("Explicit", CONTRAST, "但是", "𠮷野来了", "但是走了")]
    assert workspace.controller.here.relation.signal == ((5, 7),)
    app.keys("Down", "Down", "Alt+Right", "Alt+Shift+Right", "C", *["Alt+Right"] * 5, "Alt+Shift+Right", "J")
    assert stored(workspace)[1][1] == "因为…所以"


def test_a_half_done_relation_is_kept_listed_and_found_again(app, talk):
    workspace = talk()
    app.keys("Down", "Down", "Q", "Esc")
    path = app.view.project.path
    app.window.close_project()
    workspace = app.open(path).view.talk
    assert (workspace.isVisible(), stored(workspace)) == (True, [("Implicit", "The road was wet")])
    app.keys("Esc", "Ctrl+End", "Ctrl+P")
    assert [problem.message for problem in workspace.lists.problems.rows] == ["No Arg2, sense"]
    app.keys("Return", "Up", "W", "V")
    assert stored(workspace) == [("Implicit", "It rained all day, so we left", "The road was wet")]


def test_the_inspector_takes_senses_an_inserted_word_a_note_and_more(app, talk):
    workspace = talk()
    app.keys("G", "I")
    app.type("because")
    app.keys("Return")
    app.keys("Shift+S")
    app.type("contrast")
    app.keys("Return", "M")
    app.type("<b>x</b>")
    app.keys("Return", "?", "Alt+Q", "Right", "B", "Shift+B")
    app.dialog.boxes[0].setCurrentText("Ot")
    app.dialog.accept()
    relation = workspace.controller.here.relation
    assert stored(workspace)[0][1:3] + stored(workspace)[0][-2:] == (
        "Contingency.Cause.Reason",
        CONTRAST,
        "The",
        "road",
    )
    assert (relation.inserted, relation.note, relation.unsure, relation.features[0]) == (
        ("because",),
        "<b>x</b>",
        True,
        "Ot",
    )


def test_a_note_being_typed_survives_closing(app, talk):
    talk()
    path = app.view.project.path
    app.keys("Tab", "M")
    app.type("ask Li")
    app.keys("Ctrl+W")
    assert app.open(path).view.talk.controller.here.relation.note == "ask Li"


def test_edges_move_by_clauses_and_undo_goes_back_to_the_relation(app, talk):
    workspace = talk()
    app.keys("G", "{", "]")
    assert stored(workspace) == [("Implicit", "so we left", "The road was wet. Al had one tip")]
    app.keys("Ctrl+1", "Ctrl+Z")
    assert workspace.isVisible() and workspace.controller.here.focus.accepted
    assert stored(workspace) == [("Implicit", "so we left", "The road was wet")]


def test_a_rejected_suggestion_does_not_come_back(app, talk):
    workspace = talk()
    app.keys("Tab", "X", "Ctrl+1", "Ctrl+2", "Ctrl+Home", "Esc", "Tab")
    assert selected(workspace) == ":"


def test_a_connective_from_pairs_is_completed_here_and_exported_once_reviewed(app, talk, tmp_path):
    workspace = talk()
    app.keys("Ctrl+1", "A", "Ctrl+2", "U", "Return")
    request = ExportRequest(output=tmp_path / "out")
    assert "not reviewed" in export(app.view.project, request).warnings[0]
    app.keys("Ctrl+End", "Shift+Return", "Ctrl+P")
    export(app.view.project, request)
    assert [row["unit2_txt"] for row in table(tmp_path / "out/eng.pdtb.p_train.rels")] == ["so we left"]
    assert {problem.message for problem in workspace.lists.problems.rows} == {
        "No relation to the sentence before"
    }


def test_a_typo_is_corrected_in_a_dialog_that_lists_the_spans(app, talk):
    workspace = talk()
    app.keys("Tab", "Return", "P", "Right", "Right", "F2")
    assert "Arg2 of the Explicit relation: we left" in app.dialog.message.text()
    app.dialog.field.setText("went home")
    app.dialog.accept()
    app.activate()
    assert stored(workspace)[0][-1] == "we went home"
    app.keys("Home", "|")
    assert "first sentence" in app.window.message.text()
    app.keys("Ctrl+1")
    assert app.pair.sides[0].sentence.endswith("went home.")


def test_the_mouse_selects_marks_and_opens_rows(app, talk):
    workspace = talk()
    canvas = workspace.canvas

    def at(text):
        return canvas.point_of(0, TEXT.index(text)).toPoint()

    app.bot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=at("so"))
    app.drag(canvas.viewport(), at("rained"), at("all"))
    app.keys("Q")
    assert stored(workspace) == [("Explicit", RESULT, "so", "rained all", "we left")]
    app.keys("Ctrl+F")
    app.type("RAINED")
    app.keys("Return", "Return")
    assert (len(workspace.lists.relations.rows), selected(workspace), canvas.hasFocus()) == (1, "so", True)


def test_keys_do_not_go_through_an_input_method(talk):
    canvas = talk().canvas
    assert not any(
        w.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled) for w in (canvas, canvas.viewport())
    )


def test_marking_a_word_does_not_reorder_arabic(app, talk):
    text = "تعبت لكن أكملت TED 2020"
    canvas = talk(text, "ar", {}).canvas
    before = [canvas.point_of(0, at).x() for at in range(len(text))]
    app.keys("Left", "C")
    assert stored(app.view.talk) == [("Explicit", "لكن")]
    assert [canvas.point_of(0, at).x() for at in range(len(text))] == before
    assert before[0] > before[5] > before[9]


def test_pasting_a_talk_and_editing_the_scheme(app, talk):
    workspace = talk()
    QGuiApplication.clipboard().setText("Bir iki.\r\nÜç dört.")
    app.keys("Ctrl+Shift+V")
    app.dialog.name.setText("yeni")
    app.dialog.language.setCurrentText("tr")
    app.dialog.accept()
    assert (workspace.controller.here.talk.text, workspace.controller.here.talk.language) == (
        "Bir iki.\nÜç dört.",
        "tr",
    )
    app.window.actions_by_id["scheme"].trigger()
    app.dialog.table.item(1, 0).setText("Temporal.Meanwhile")
    app.dialog.accept()
    assert workspace.controller.here.talk_view.scheme.read("Temporal.Synchronous") == "Temporal.Meanwhile"
    app.activate()
    app.keys("G", "S")
    app.type("meanw")
    app.keys("Return")
    assert stored(workspace) == [("Implicit", "Temporal.Meanwhile", "Bir iki", "Üç dört")]


def test_a_span_past_the_text_is_shown_and_listed(app, ask, write, tmp_path, no_network):
    write("in/raw/t.txt", "A but B")
    write("in/ann/t.txt", record("Explicit", "2..5", CONTRAST, "0..1", "6..8"))
    ask("import", "p.discotool", "in", "--lang", "en")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        set_setting(db, "download declined", True)
    app.open(tmp_path / "p.discotool").keys("Ctrl+2", "Ctrl+P")
    assert app.view.talk.inspector.warning.text() == "Arg2 ends past the text. "
    assert not app.view.talk.canvas.grab().isNull()


def test_side_by_side_rows_are_mended_by_key(app, ask, write, tmp_path, no_network):
    ask(
        "import",
        "p.discotool",
        write("a", "One.\nTwo.\nThree."),
        write("b", "Bir.\nİki.\nÜç."),
        "--lang",
        "en,tr",
    )
    with closing(open_project(tmp_path / "p.discotool")) as db:
        set_setting(db, "download declined", True)
    app.open(tmp_path / "p.discotool").keys("N", "Ctrl+2", "Ctrl+J", "Down", "L")
    assert (selected(app.view.talk), app.view.pairs.controller.queue.ids) == ("Bir", [1, 3])
    app.keys("Down", "Ctrl+K")
    assert [row.extents for row in app.view.talk.controller.here.talk_view.rows][:2] == [
        ((0, 4), (0, 4)),
        ((5, 9), (5, 9)),
    ]
