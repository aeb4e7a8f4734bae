"""The Potsdam Commentary Corpus's XML gives a text with all its relations, or a clear refusal."""

from contextlib import closing

import pytest
from fuzzing import PCC
from helpers import RESULT, query, talk_of

from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.spans import span_text
from discotool.formats import pcc
from discotool.project.file.opening import open_project


def read(path):
    warnings = []
    return pcc.read(path, "de", default_scheme(), warnings), warnings


def test_tokens_and_relations_arrive_as_reviewed_gold(ask, write, tmp_path):
    assert ask("import", "p.discotool", write("a.xml", PCC), "--lang", "de")["warnings"] == []
    with closing(open_project(tmp_path / "p.discotool")) as db:
        talk = talk_of(db)
    sentences = [talk.text[slice(*sentence.extent)] for sentence in talk.outline.sentences]
    assert sentences == ["Regen", "Es goss , wir blieben also daheim .", "Schön ."]
    assert talk.text.startswith("Regen\nEs goss")
    assert {review.status for review in talk.sentence_reviews} == {"reviewed"}
    explicit, implicit = (item.relation for item in talk.relations)
    assert (explicit.type, explicit.senses) == ("Explicit", (RESULT,))
    spans = explicit.signal, explicit.arg1, explicit.arg2
    assert [span_text(span, talk.text) for span in spans] == ["also", "Es goss ,", "wir blieben…daheim ."]
    assert (implicit.type, implicit.inserted) == ("Implicit", ("kurz gesagt",))
    assert implicit.senses == ("Expansion.Exception.Arg2-as-excpt",)


def test_folders_give_the_splits_and_other_files_are_left_out(ask, write, tmp_path):
    write("c/train/a.xml", PCC)
    write("c/test/b.XML", PCC.replace("goss", "schneite").replace("\n", "\r\n").encode("utf-16"))
    write("c/syntax/a.xml", "<corpus><body/></corpus>")
    write("c/primary-data/a.txt", "Es goss.")
    (warning,) = ask("import", "p.discotool", "c", "--lang", "de")["warnings"]
    assert warning == "Left out of c: primary-data/a.txt, syntax/a.xml."
    rows = query(tmp_path / "p.discotool", "SELECT name, split FROM documents ORDER BY name")
    assert rows == [("a", "train"), ("b", "test")]


def test_a_connective_with_a_wrong_id_is_found_by_its_word_and_reported(write):
    document, (warning,) = read(write("a.xml", PCC.replace('id="7" token="also"', 'id="1" token="daheim"')))
    assert span_text(document.relations[0].signal, document.text) == "daheim"
    assert "line 7: token 1 is “Regen”, and not “daheim”. The relation has token 8" in warning


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (PCC.replace('id="7" token', 'id="70" token'), [], "a.xml, line 7: no token has the id “70”"),
        (PCC.replace('"implicit"', '"implied"'), [], "a.xml, line 11: the type “implied” is not one of"),
        (PCC.replace('<token id="3">', '<token id="2">'), [], "a.xml, line 4: a token needs"),
        (PCC[:-20], [], "a.xml cannot be read as PCC XML: unclosed token: line"),
        ("<discourse>Es goss <unit>also</unit></discourse>", [], "a.xml has no list of <tokens>"),
        ("<dimlex><entry/></dimlex>", [], "a.xml is a DiMLex lexicon"),
        ("<dimlex><entry/></dimlex>", ["--format", "pcc"], "a.xml is a DiMLex lexicon"),
        ('<tt xmlns="urn:t"><body/></tt>', ["--format", "pcc"], "a.xml is a file of TTML subtitles"),
        ('<!DOCTYPE d [<!ENTITY a "b">]><discourse/>', ["--format", "pcc"], "declares XML entities"),
    ],
)
def test_a_wrong_file_is_named_and_nothing_is_imported(run, write, tmp_path, content, options, message):
    paths = write("good.xml", PCC.replace("goss", "schneite")), write("a.xml", content)
    outcome = run("import", "p.discotool", *paths, "--lang", "de", *options)
    assert (outcome.status, message in outcome.err) == (1, True), outcome.err
    assert not (tmp_path / "p.discotool").exists()


def test_the_window_previews_and_imports_a_file(app, no_network, write, tmp_path):
    app.keys("Ctrl+I")
    dialog = app.dialog
    dialog.project.edit.setText(str(tmp_path / "p"))
    dialog.source.paths = [write("dev/a.xml", PCC)]
    dialog.source_language.setCurrentText("German")
    app.wait(dialog.table.rowCount)
    assert dialog.message.text().startswith("1 PCC file, for the dev split: 3 sentences")
    dialog.trust.gold.click()
    app.press(dialog, "Import")
    app.settle()
    assert len(talk_of(app.view.project).relations) == 2


def test_the_whole_corpus_is_read(shared):
    documents = [read(path)[0] for path in (shared / "corpora/pcc").glob("*/*.xml")]
    relations = [relation for document in documents for relation in document.relations]
    assert (len(documents), len(relations)) == (140, 1732)
    assert not any(relation.lacks for relation in relations)
    assert {sense for relation in relations for sense in relation.senses} <= set(default_scheme().definitions)
