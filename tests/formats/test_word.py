"""A Word file is read as Word shows it, with its tracked changes accepted."""

from zipfile import ZipFile

import pytest

from discotool.formats import word

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
STYLES = (
    '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Key"><w:basedOn w:val="Secret"/></w:style>'
    '<w:style w:styleId="Open"><w:basedOn w:val="Secret"/><w:rPr><w:vanish w:val="0"/></w:rPr></w:style>'
    '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
)


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, mark="", style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/><w:rPr>{mark}</w:rPr></w:pPr>{"".join(runs)}</w:p>'


def box(content):
    return f"<w:r><w:pict><w:textbox><w:txbxContent>{content}</w:txbxContent></w:textbox></w:pict></w:r>"


def alternatives(choice, fallback):
    both = f"<mc:Choice>{choice}</mc:Choice><mc:Fallback>{fallback}</mc:Fallback>"
    return f"<mc:AlternateContent>{both}</mc:AlternateContent>"


def row(*cells, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr>{''.join(f'<w:tc>{cell}</w:tc>' for cell in cells)}</w:tr>"


A, B, C = map(run, "ABC")
BOX = box(paragraph(B))


@pytest.fixture
def read(tmp_path):
    def file(body, **parts):
        with ZipFile(tmp_path / "a.docx", "w") as archive:
            for name, content in {"document": f"<w:body>{body}</w:body>", "styles": STYLES, **parts}.items():
                archive.writestr(f"word/{name}.xml", f"<w:part {NAMESPACES}>{content}</w:part>")
        warnings = []
        return word.read_text(tmp_path / "a.docx", warnings), " ".join(warnings)

    return file


CASES = {
    "box in an insertion": (paragraph(A, f"<w:ins>{BOX}</w:ins>", C), "AC\nB\n"),
    "box in a control": (paragraph(A, f"<w:sdt><w:sdtContent>{BOX}</w:sdtContent></w:sdt>"), "A\nB\n"),
    "box in a link": (paragraph(A, f"<w:hyperlink>{BOX}</w:hyperlink>"), "A\nB\n"),
    "deleted box": (paragraph(A, f"<w:del>{BOX}</w:del>"), "A\n"),
    "two equal boxes": (paragraph(A, BOX, BOX), "A\nB\nB\n"),
    "box with its fallback": (paragraph(A, alternatives(BOX, BOX)), "A\nB\n"),
    "emoji in a fallback": (paragraph(A, alternatives("<w:symEx/>", "<w:t>🙂</w:t>")), "A🙂\n"),
    "hidden run": (paragraph(A, run("B", "<w:vanish/>"), run("C", '<w:vanish w:val="false"/>')), "AC\n"),
    "hidden by a style": (paragraph(A, run("B", '<w:rStyle w:val="Key"/>')), "A\n"),
    "shown by a style": (paragraph(run("A", '<w:rStyle w:val="Open"/>'), B, style="Loop"), "AB\n"),
    "hidden paragraph": (paragraph(A) + paragraph(B, style="Key") + paragraph(C), "A\nC\n"),
    "once hidden": (paragraph(run("A", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>")), "A\n"),
    "hidden mark": (paragraph(A, mark="<w:vanish/>") + paragraph(B), "AB\n"),
    "deleted mark": (paragraph(A, BOX, mark="<w:del/>") + paragraph(C), "AC\nB\n"),
    "moved mark": (paragraph(A, mark="<w:moveFrom/>") + paragraph(B, mark="<w:ins/>"), "AB\n"),
    "deleted mark in a cell": (row(paragraph(A, mark="<w:del/>"), paragraph(B)), "A\nB\n"),
    "deleted row": (row(paragraph(A), properties="<w:del/>") + row(paragraph(B)), "B\n"),
    "positional tab": (paragraph(A, "<w:r><w:ptab/></w:r>", B), "A\tB\n"),
    "symbol": (paragraph(A, '<w:r><w:sym w:char="F0E0"/><w:sym w:char="00E7"/></w:r>', B), "A çB\n"),
    "prompt of a control": (
        paragraph(A, f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{B}</w:sdtContent></w:sdt>"),
        "A\n",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_text_is_what_word_shows(read, case):
    body, text = CASES[case]
    assert read(body)[0] == text


def test_nested_boxes_are_each_read_once(read):
    body = ""
    for level in reversed(range(12)):
        body = paragraph(run(level), box(body))
    assert read(body)[0].split() == list(map(str, range(12)))


def test_what_is_left_out_is_reported(read):
    body = paragraph(A, run("B", "<w:vanish/>"), '<w:r><w:sym w:char="F0E0"/></w:r>') + "<w:altChunk/>"
    notes = read(body, header1=paragraph(C), header2=paragraph())[1]
    assert all(part in notes for part in ("hidden text", "symbols", "embedded documents", "page headers"))
    assert not read(paragraph(A, run(" ", "<w:vanish/>")))[1]
