"""Whatever an import leaves out is named, markup is never prose, and no encoding is guessed."""

import pytest
from helpers import RESULT, record, tok
from reading import docx, imported, paragraph, refusal, srt, zipped

CORPUS = {"raw/a.txt": "It snowed. So we left.", "ann/a.txt": record("Explicit", "11..13", RESULT)}
TALKS = {
    "one.srt": srt("It snowed."),
    "2021/deep/two.txt": "We left.",
    "three.docx": docx(paragraph("Why?")),
    "README.txt": "About these talks.",
    "slides.pdf": "%PDF-1.4",
    "package.json": '{"name": "x"}',
    "empty.txt": "",
    "~$three.docx": b"\0",
    ".git/config.txt": "x",
}


@pytest.fixture(params=["folder", "zip"])
def packed(request, write, tmp_path):
    def pack(files):
        if request.param == "zip":
            return write("talks.zip", zipped(files))
        for name, content in files.items():
            write(f"talks/{name}", content)
        return tmp_path / "talks"

    return pack


def test_every_text_of_a_folder_is_read_and_every_other_file_is_named(packed):
    stored = imported(path := packed(TALKS))
    assert sorted(stored.sentences) == ["It snowed.", "We left.", "Why?"]
    assert (
        stored.notes
        == f"Left out of {path}: .git, README.txt, empty.txt, package.json, slides.pdf, ~$three.docx."
    )


def test_system_files_are_no_part_of_a_corpus(packed):
    strays = {
        "raw/Desktop.ini": "[x]".encode("utf-16"),
        "ann/Thumbs.db": b"\xd0\0",
        "__MACOSX/raw/._a.txt": b"\0",
    }
    stored = imported(packed(CORPUS | strays | {"notes.txt": "Mine."}))
    assert (stored.report["documents"], stored.report["relations"]) == (1, 1)
    assert all(name in stored.notes for name in ("Desktop.ini", "Thumbs.db", "notes.txt"))


def test_an_error_names_the_file_as_the_user_knows_it(packed):
    path = packed(CORPUS | {"ann/a.txt": "Explicit|1"})
    assert refusal(path).startswith(f"{path / 'ann/a.txt'}, line 1")


@pytest.mark.parametrize(
    "files",
    [
        {"a.en.srt": srt("It snowed."), "a.de.srt": srt("Es schneite."), "a.pt-BR.srt": srt("Nevou.")},
        {"English/a.txt": "It snowed.", "German/a.txt": "Es schneite.", "por/a.txt": "Nevou."},
        {"one.txt": "It snowed.", "two.txt": "Шёл снег.", "three.txt": "下雪了。"},
    ],
)
def test_a_folder_of_several_languages_is_refused_with_the_files_of_the_others(packed, files):
    message, (own, *others) = refusal(path := packed(files)), files
    assert [str(path / name) in message for name in (own, *others)] == [False, True, True]
    assert len(imported(path, force=True).documents) == 3


def test_names_that_only_look_like_languages_are_no_reason_to_refuse(packed):
    assert len(imported(packed({"why_it_works.txt": "It does.", "why_no_works.txt": "No."})).documents) == 2


def test_a_word_file_gives_its_paragraphs_as_they_read_with_all_changes_accepted(write):
    box = f"<w:drawing><w:shape><w:txbxContent>{paragraph('In a box.')}</w:txbxContent></w:shape></w:drawing>"
    body = (
        paragraph("A title") + "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>We </w:t></w:r>"
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        "</mc:AlternateContent></w:r>"
        "<w:del><w:r><w:t>never </w:t></w:r></w:del><w:ins><w:r><w:t>le</w:t></w:r></w:ins>"
        "<w:hyperlink><w:r><w:instrText>HYPERLINK x</w:instrText><w:t>ft</w:t><w:br/></w:r></w:hyperlink>"
        f"<w:r><w:t>early.</w:t></w:r></w:p><w:tbl><w:tc>{paragraph('In a cell.')}</w:tc></w:tbl>"
    )
    stored = imported(write("a.docx", docx(body, footnotes=paragraph("See."), header1="<w:p/>")))
    assert stored.sentences == ["A title", "We left\nearly.", "In a box.", "In a cell."]
    assert stored.notes.endswith("left out: footnotes.")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.rtf", r"{\rtf1 Hello.}", "does not read .rtf"),
        ("a.html", "<p>Hello.</p>", "does not read .html"),
        ("a.txt", r"{\rtf1 Hello.}", "is RTF"),
        ("a.en", "<chapter>1</chapter>\nHello.", "is HTML or XML"),
        ("a.txt", tok("We left"), 'format="disrpt"'),
        ("a.docx", "Hello.", "not a Word file"),
        ("a.zip", "Hello.", "cannot be unpacked"),
    ],
)
def test_markup_is_refused_by_name(write, name, content, message):
    assert message in (said := refusal(write(name, content))) and name in said


def test_subtitles_saved_as_text_are_not_paired_line_by_line(write):
    assert "align_sentences=True" in refusal(
        write("a.txt", srt("Yes.")), write("b.txt", srt("Evet.")), lang="en,tr"
    )


def test_the_format_can_be_named_against_the_content(write):
    assert imported(write("a.md", "0:01\nYes.\n0:02\nNo."), format="text").sentences == [
        "0:01",
        "Yes.",
        "0:02",
        "No.",
    ]


@pytest.mark.parametrize(
    ("language", "encoding", "text"), [("zh", "gb18030", "下雪了。"), ("tr", "cp1254", "Kar yağdı.")]
)
def test_an_older_encoding_is_refused_with_the_name_that_reads_it(write, language, encoding, text):
    english, other = write("a.en", "It’s “snowing”.\n"), write("a.xx", f"{text}\n".encode(encoding))
    assert f'encoding="{encoding}",' in refusal(other, lang=language)
    for given in ("utf-8", encoding):
        message = refusal(english, other, lang=["en", language], encoding=given)
        assert f'encoding="utf-8,{encoding}"' in message and "CHARMAP" not in message
    stored = imported(english, other, lang=["en", language], encoding=f"utf-8,{encoding}")
    assert stored.pairs == [("It’s “snowing”.", text)]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [
        ("cp1254", "not CP1254 text"),
        ("hex", "as “hex”"),
        ("nonsense", "as “nonsense”"),
        ("utf-8,utf-8", "2 encodings"),
    ],
)
def test_an_encoding_that_does_not_fit_is_named_as_it_was_given(write, encoding, message):
    assert message in refusal(write("a.txt", b"Kar\x9d"), lang="tr", encoding=encoding)


@pytest.mark.parametrize(
    ("name", "cause"), [("a.PNG", "does not read .png"), ("a.discotool", "is a project")]
)
def test_a_picture_or_a_project_is_not_taken_for_text_in_another_encoding(run, write, name, cause):
    assert cause in run("import", "p.discotool", write(name, b"\x89\xff"), "--lang", "en").err
