"""The import dialog shows what will land, and what will not, before anything does."""

import pytest
from PySide6.QtCore import Qt
from reading import fuse, srt, stored_in

import discotool


@pytest.fixture
def dialog(app, no_network, tmp_path):
    app.keys("Ctrl+I")
    app.dialog.project.edit.setText(str(tmp_path / "p"))
    return app.dialog


def rows(app, dialog):
    app.wait(dialog.table.rowCount)
    return [list(cells) for cells in dialog.table.all_rows()]


def test_the_preview_has_the_sentences_as_cut_and_what_is_left_out(app, dialog, write, tmp_path):
    write("en/a.srt", srt("Translator: Ida Lind", "We went <b>home</b>", "at last. Why?"))
    write("en/b.txt", "Is <b> a tag?")
    write("en/slides.pdf", "%PDF-")
    dialog.source.paths = [tmp_path / "en"]
    assert rows(app, dialog) == [
        ["Document", "Sentence"],
        ["a", "We went home at last."],
        ["a", "Why?"],
        ["b", "Is <b> a tag?"],
    ]
    assert "3 sentences in 2 documents" in dialog.message.text()
    assert all(part in dialog.shown.notes.toPlainText() for part in ("slides.pdf", "Ida Lind"))
    assert not list(tmp_path.glob("*.discotool"))


def test_each_file_has_its_encoding_and_the_preview_follows(app, dialog, write, tmp_path):
    dialog.offer([write("a.en", "It’s cold.\n"), write("a.zh", "天很冷。\n".encode("gb18030"))])
    app.wait(lambda: "usually gb18030. Choose the encoding" in dialog.message.text())
    dialog.target_encoding.setCurrentText("gb18030 (Simplified Chinese)")
    assert rows(app, dialog)[1] == ["It’s cold.", "天很冷。"]
    app.press(dialog, "Import")
    app.settle()
    assert app.pair.sides[1].sentence == "天很冷。"


def test_the_columns_of_a_table_without_a_header_can_be_named(app, dialog, write):
    dialog.source.paths = [write("a.en.tsv", "Ja.\tEvet.\tYes.\nNein.\t\tNo.\n")]
    dialog.target_language.setCurrentText("Turkish")
    app.wait(lambda: "columns" in dialog.message.text())
    dialog.columns.setText("3, 2")
    assert rows(app, dialog) == [["English", "Turkish"], ["Yes.", "Evet."], ["No.", ""]]
    assert "line 2 has an empty side" in dialog.shown.notes.toPlainText()


def test_a_talk_is_cut_anew_from_the_list_of_documents(app, no_network, write, tmp_path):
    with discotool.Project(tmp_path / "p.discotool", create=True) as project:
        project.import_files(write("a.txt", "It snowed. We left."), lang="en")
        fuse(project, 1)
    app.open(tmp_path / "p.discotool").keys("Ctrl+8", "Down", "C")
    app.press(app.dialog, "Cut again")
    assert app.window.notice.text == "Cut a anew: 2 sentences, from 1."


def test_files_of_unequal_length_tick_the_box_and_say_why(app, dialog, write):
    dialog.offer([write("a.en", "It is cold.\nWe left.\n"), write("a.tr", "Soğuk, gittik.\n")])
    app.wait(lambda: "has 2 lines" in dialog.message.text())
    assert dialog.align.isChecked() and "--" not in dialog.message.text()
    assert rows(app, dialog)[1] == ["It is cold.", "Soğuk, gittik."]
    assert "has 2 lines" in dialog.message.text()
    dialog.align.click()
    app.wait(lambda: "Tick “Align sentences”" in dialog.message.text())
    assert not dialog.align.isChecked()


TALK = "It raned all night.\nNobody had a coat.\nThe bus was late.\nWe sang on the way.\nAna fell asleep.\n"


@pytest.fixture
def again(app, no_network, write, tmp_path):
    """The dialog, over a project that has TALK."""
    with discotool.Project(tmp_path / "p.discotool", create=True) as project:
        project.import_files(write("a.en.txt", TALK), lang="en")
    app.open(tmp_path / "p.discotool").keys("Ctrl+I")
    return app.dialog


def texts_after_import(app, dialog, tmp_path):
    with app.bot.waitSignal(app.view.jobs.imported, timeout=60_000):
        app.press(dialog, "Import")
    with discotool.Project(tmp_path / "p.discotool") as project:
        return [document["text"] for document in stored_in(project).documents]


def test_the_dialog_says_that_a_text_is_there_already(app, again, tmp_path):
    again.offer([tmp_path / "a.en.txt"])
    app.wait(lambda: "not added again: a.en (en)" in again.message.text())
    assert again.differences.isHidden()


@pytest.mark.parametrize("translation", [None, "Yağdı.\nPalto yok.\nGeç kaldı.\nŞarkı.\nUyudu.\n"])
def test_the_dialog_asks_where_a_known_text_differs(app, again, write, tmp_path, translation):
    paths = [write("b.en.txt", TALK.replace("raned", "rained").replace("Ana", "Anna"))]
    again.offer([*paths, write("b.tr.txt", translation)] if translation else paths)
    places = again.differences.places
    app.wait(lambda: places.count() == 2)
    assert all(part in places.item(1).text() for part in ("[Ana]", "[Anna]"))
    places.item(1).setCheckState(Qt.CheckState.Checked)
    english, *others = texts_after_import(app, again, tmp_path)
    assert (english, len(others)) == (TALK.replace("Ana", "Anna"), bool(translation))


def test_another_version_can_become_a_document_of_its_own(app, again, write, tmp_path):
    again.offer([write("b.en.txt", longer := TALK + "The end.\n")])
    app.wait(lambda: "gains 1 new sentence" in again.message.text())
    again.differences.as_new.click()
    assert texts_after_import(app, again, tmp_path) == [TALK, longer]


def test_a_hurried_import_stops_at_the_question(app, again, write):
    again.offer([write("b.en.txt", TALK.replace("raned", "rained"))])
    again.accept()
    assert again.isVisible() and again.differences.places.count() == 1
    # Else its preview would end in the next test, when the dialog is gone.
    again.reject()


ENGLISH = "The council met on Monday, but nobody could agree on the new budget for the city's schools.\n"
SLOVAK = "Zastupiteľstvo sa zišlo v pondelok, ale nikto sa nevedel dohodnúť na novom rozpočte pre školy.\n"


def test_the_dialog_proposes_the_languages_that_it_sees(app, dialog, write):
    dialog.source.paths = [write("one.txt", ENGLISH + "\nNo.\n")]
    dialog.target.paths = [write("de-luxe.txt", SLOVAK + "\nNie.\n")]
    assert [row[0] for row in rows(app, dialog)] == ["Document", "1", "2"]
    assert (dialog.source_language.tag, dialog.target_language.tag) == ("en", "sk")
    assert "2 pairs in 2 documents" in dialog.message.text()


def test_a_proposal_goes_with_its_file_and_never_replaces_a_choice(app, dialog, write):
    dialog.source.paths = [write("both.tsv", f"{SLOVAK.strip()}\t{ENGLISH}")]
    assert rows(app, dialog)[0] == ["Slovak", "English"]
    dialog.source.paths = [write("short.txt", "Nie.")]
    app.wait(lambda: "Choose the language" in dialog.message.text())
    assert not dialog.target_language.currentText()
    dialog.source_language.setCurrentText("Czech")
    dialog.source.paths = [write("long.txt", SLOVAK)]
    assert rows(app, dialog) and dialog.source_language.tag == "cs"


def test_iwslt_files_are_previewed_by_talk_after_two_wrong_choices(app, dialog, write):
    talk = "<talkid>4</talkid>\n<title>{}</title>\n{}\n"
    english = write("train.tags.en-he.en", talk.format("Rain", "It rained."))
    hebrew = write("train.tags.en-he.he", talk.format("גשם", "ירד גשם."))
    dialog.source.paths = dialog.target.paths = [english]
    app.wait(lambda: "is given for both sides" in dialog.message.text())
    dialog.target.paths = [write("a.he.srt", srt("ירד גשם."))]
    app.wait(lambda: "a.he.srt is not" in dialog.message.text())
    dialog.offer([hebrew, english])
    assert not dialog.align.isChecked()
    assert rows(app, dialog) == [["Document", "English", "Hebrew"], ["4 Rain", "It rained.", "ירד גשם."]]
