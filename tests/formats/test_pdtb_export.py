"""PDTB folders go in and come out unharmed."""

from dataclasses import replace

import pytest
from helpers import CONTRAST, RESULT, annotated_talk, record, span_in, talk_of, tree
from hypothesis import given
from hypothesis import strategies as st

import discotool
from discotool.corpus.relations.relation import Relation
from discotool.formats.pdtb.pdtb_records import Offsets
from discotool.project import history
from discotool.project.exporting import ExportRequest, export
from discotool.project.file.opening import open_project
from discotool.project.talks import annotating, recutting

RAW = "\ufeffIt rained.\r\nSo we left, but Al stayd.\r\n"
LINES = [
    record("Explicit", "24..27", "comparison.contrast ", "15..22", "28..36") + "|extra|fields",
    record("Implicit", "", "Expansion.Conjunction", "1..3", "28..36", "Rejected"),
    "",
    record("explicit", "12..14", RESULT, "1..10", "15..22"),
    record("Explicit", "12..14", "Made.Up", "1..10", "15..22"),
]
COMMENT = "#Mon Jan 01\r\nExplicit|24..27|15..22|28..36=why\\: \\u0131\r\n"


@pytest.fixture
def corpus(write, tmp_path):
    write("in/raw/01/a b.txt", RAW)
    write("in/ann/01/a b.txt", "\r\n".join(LINES))
    write("in/comment/01/a b.txt", COMMENT)
    with discotool.Project(tmp_path / "p.discotool", create=True) as project:
        warnings = project.import_files(tmp_path / "in", lang="en")["warnings"]
    assert ["line 5: the sense “Made.Up” is not in the scheme" in warning for warning in warnings] == [True]
    db = open_project(tmp_path / "p.discotool")
    yield db
    db.close()


def texts_in(folder):
    return {name: data for name, data in tree(folder).items() if name != "Options.cfg"}


def exported(db, name="out"):
    export(db, ExportRequest(output=db.path.parent / name, format="pdtb", overwrite=True))
    return texts_in(db.path.parent / name)


def lines(files):
    return files["ann/01/a b.txt"].decode().split("\r\n")


def test_an_unedited_folder_comes_out_byte_for_byte(corpus, tmp_path):
    assert exported(corpus) == tree(tmp_path / "in")
    assert talk_of(corpus).relations[-1].relation.note == "why: ı"


def test_editing_one_relation_changes_one_line_and_undo_brings_it_back(corpus, tmp_path):
    talk = talk_of(corpus)
    item = talk.relations[-1]
    annotating.save(corpus, talk, item, item.relation.with_span("arg1", ((12, 22),)), "Set Arg1")
    files = exported(corpus)
    assert lines(files) == [LINES[0].replace("15..22", "12..22"), *LINES[1:]]
    assert b"Explicit|24..27|12..22|28..36=why\\: \\u0131" in files["comment/01/a b.txt"]
    history.undo(corpus)
    assert exported(corpus, "again") == tree(tmp_path / "in")


def test_a_deleted_relation_loses_its_line_and_a_new_one_is_appended(corpus):
    talk = talk_of(corpus)
    annotating.remove(corpus, talk, talk.relations[0])
    annotated_talk(corpus, Relation("EntRel", arg1=((1, 10),), arg2=((12, 36),)))
    entrel = "EntRel||||||||||||||1..10||||||12..36|||||||||||12|DEFAULT|"
    assert lines(exported(corpus)) == [*LINES[:3], LINES[4], entrel, ""]


def test_a_correction_moves_the_records_and_keeps_the_line_ends(corpus):
    recutting.correct(corpus, talk_of(corpus), span_in(talk_of(corpus), "stayd")[0], "stayed")
    files = exported(corpus)
    assert files["raw/01/a b.txt"].decode() == RAW.replace("stayd", "stayed")
    assert lines(files) == [line.replace("28..36", "28..37") for line in LINES]


@pytest.mark.parametrize(
    ("text", "language", "word", "offsets"),
    [
        ("𠮷野来了，但是走了。", "zh", "但是", "6..8"),
        ("It rained.\r\nSo we left.", "en", "So", "11..13"),
        ("One tip:bring a lamp", "en", ":", "7..8"),
    ],
)
def test_a_new_document_is_counted_as_the_annotator_counts(
    ask, write, tmp_path, text, language, word, offsets
):
    ask("import", "p.discotool", write("t_dev.txt", text), "--lang", language)
    db = open_project(tmp_path / "p.discotool")
    annotated_talk(db, Relation("Explicit", span_in(talk_of(db), word), (CONTRAST,)))
    db.close()
    ask("export", "p.discotool", "out", "--format", "pdtb")
    assert (tmp_path / "out/ann/dev/t_dev.txt").read_text().split("|")[1] == offsets
    ask("import", "q.discotool", "out", "--lang", language)
    db = open_project(tmp_path / "q.discotool")
    assert talk_of(db).relations[0].relation.signal == span_in(talk_of(db), word)
    db.close()


def test_every_field_of_a_relation_survives_export_and_import(ask, write, tmp_path):
    ask(
        "import",
        "p.discotool",
        write("t.txt", "He said it rained, she thinks. We left at once."),
        "--lang",
        "en",
    )
    spans = {
        role: ((n, n + 2), (n + 4, n + 6)) for n, role in enumerate(("sup1", "sup2", "attribution", "arg1"))
    }
    features = ("Ot", "PAtt", "Neg", "Indet", "Arb", "Ftv", "Null", "Null", "Wr", "Ctrl", "Neg", "Null")
    more = {"arg1_attribution": ((0, 7),), "arg2_attribution": ((19, 29),), "features": features}
    whole = Relation(
        "Implicit",
        (),
        (RESULT, CONTRAST),
        arg2=((31, 46),),
        inserted=("so", "but"),
        note="a=b\n因为",
        **spans,
        **more,
    )
    db = open_project(tmp_path / "p.discotool")
    annotated_talk(db, whole)
    db.close()
    ask("export", "p.discotool", "out", "--format", "pdtb")
    ask("import", "q.discotool", "out", "--lang", "en")
    db = open_project(tmp_path / "q.discotool")
    assert talk_of(db).relations[0].relation == replace(whole, source_line=1)
    db.close()


def test_two_files_over_one_text_each_get_their_own_records(ask, write, tmp_path):
    for name, line in (("t_inter.txt", LINES[3]), ("t_intra.txt", LINES[0])):
        write(f"in/raw/01/{name}", RAW)
        write(f"in/ann/01/{name}", line + "\n")
    assert ask("import", "p.discotool", "in", "--lang", "en")["documents"] == 1
    ask("export", "p.discotool", "out", "--format", "pdtb")
    assert texts_in(tmp_path / "out") == tree(tmp_path / "in")


def test_what_the_format_cannot_hold_is_reported(corpus):
    annotated_talk(corpus, Relation(None, ((1, 3),), unsure=True))
    warnings = export(corpus, ExportRequest(output=corpus.path.parent / "out", format="pdtb")).warnings
    assert [w.split(",")[0] for w in warnings[:2]] == [
        "1 relation of unknown type",
        "1 relation marked as unsure",
    ]


def test_a_document_name_cannot_lead_outside_the_folder(ask, write, tmp_path):
    write("a.tok", "# newdoc id = ../../x\n1\tHi" + "\t_" * 7 + "\tConn=O\n")
    ask("import", "p.discotool", "a.tok", "--lang", "en")
    ask("export", "p.discotool", "out", "--format", "pdtb")
    assert set(texts_in(tmp_path / "out")) == {
        f"{part}/train/_._.._x.txt" for part in ("raw", "ann", "status")
    }


@given(st.text("a 𠮷😀ç", max_size=12), st.data())
def test_offsets_count_utf16_units_and_come_back(text, data):
    start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
    written = Offsets(text).write(((start, end),))
    assert written == "..".join(str(len(text[:at].encode("utf-16-le")) // 2) for at in (start, end))
    assert Offsets(text).read(written) == ((start, end),)
