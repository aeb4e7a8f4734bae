"""Parallel text as people have it."""

import csv
import gzip
import io
from contextlib import closing

import pytest
from helpers import Script, all_pairs
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from reading import imported, refusal

from discotool.project.documents.finding import titles
from discotool.project.file.opening import open_project
from discotool.project.pairs import suggesting

PAIRS = [
    ['He said "no", so we left.', "Hayır dedi; bu yüzden gittik."],
    ["=SUM(A1) is only text here.", "Bu burada yalnızca bir metindir."],
    ['"Stay," she said.', '"Kal," dedi.'],
    ["The weather was cold today.", "Bugün hava çok soğuktu."],
]
SWAPPED = [pair[::-1] for pair in PAIRS]


def saved(rows, separator=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **options).writerows(rows)
    return file.getvalue()


def joined(rows, separator):
    return "".join(separator.join(row) + "\n" for row in rows)


def workbook(rows):
    """Written as a stream, so that no sheet states its size."""
    book, file = Workbook(write_only=True), io.BytesIO()
    book.create_sheet().append(["Read me"])
    sheet = book.create_sheet()
    for row in rows:
        cells = [WriteOnlyCell(sheet, text) for text in row]
        for cell in cells:
            cell.data_type = "s"
        sheet.append(cells)
    book.save(file)
    return file.getvalue()


def memory(pairs, languages=("EN-GB", "tr_TR")):
    units = (
        "<tu>"
        + "".join(
            f'<tuv xml:lang="{tag}"><seg><bpt>&lt;b&gt;</bpt><hi>{text}</hi></seg></tuv>'
            for tag, text in zip(languages, pair, strict=True)
        )
        + "</tu>"
        for pair in pairs
    )
    return f"<tmx><body>{''.join(units)}</body></tmx>"


FILES = {
    "literal.tsv": joined(PAIRS, "\t"),
    "quoted.tsv": saved(PAIRS, "\t"),
    "all-quoted.tsv": saved([["en", "tr"], *PAIRS], "\t", quoting=csv.QUOTE_ALL),
    "unicode-text.txt": saved([["English", "Turkish"], *PAIRS], "\t").encode("utf-16"),
    "bars.pairs": joined(PAIRS, " ||| "),
    "bars.txt.gz": gzip.compress(joined(PAIRS, " ||| ").encode()),
    "plain.csv": saved(PAIRS),
    "EXCEL.CSV": "\ufeffsep=;\r\n" + saved([["ENG", "TUR"], *PAIRS, ["", ""]], ";"),
    "title.csv": saved([["Our corpus", ""], [], ["İngilizce", "TÜRKÇE"], *PAIRS], ";"),
    "title-only.csv": saved([["Our corpus"], *PAIRS]),
    "swapped.csv": saved([["text_tr", "text_en"], *SWAPPED]),
    "with-codes.tsv": joined(
        [["Source lang", "Target lang", "en", "tr"], *(["en", "tr", *p] for p in PAIRS)], "\t"
    ),
    "varieties.csv": saved([["English (US)", "tr-TR"], *PAIRS]),
    "twice.csv": saved([["en", "tr"], *PAIRS[:2], ["en", "tr"], *PAIRS[2:]]),
    "old-mac.tsv": joined(PAIRS, "\t").replace("\n", "\r"),
    "doubled-cr.tsv": joined(PAIRS, "\t").replace("\n", "\r\r\n"),
    "numbered.csv": saved([[n, *pair] for n, pair in enumerate(PAIRS)]),
    "three.csv": saved([["en_id", "de", "Target (tr)", "en"], *([7, "Ja.", tr, en] for en, tr in PAIRS)]),
    "source.csv": saved([["Source", "Target"], *PAIRS], "|"),
    "book.xlsx": workbook(
        [["Corpus"], [], [None, "Turkish", "English"], *([None, *pair] for pair in SWAPPED)]
    ),
    "memory.tmx": memory(PAIRS),
    "swapped.tmx.gz": gzip.compress(memory(SWAPPED, ("tur", "en")).encode("utf-16")),
}


@pytest.fixture
def pairs(tmp_path):
    def read():
        with closing(open_project(tmp_path / "p.discotool")) as db:
            return all_pairs(db)

    return read


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_pairs(ask, write, pairs, name):
    ask("import", "p.discotool", write(name, FILES[name]), "--lang", "en,tr")
    assert [[side.sentence for side in pair.sides] for pair in pairs()] == PAIRS


def test_quotes_around_a_whole_sentence_are_text_unless_the_file_is_quoted(ask, write, pairs):
    ask("import", "p.discotool", write("a.tsv", '"Go."\t"Git."\nYes.\tEvet.\n'), "--lang", "en,tr")
    assert pairs()[0].sides[0].sentence == '"Go."'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", saved([["en", "de"], *PAIRS]), "line 1: the header “en, de” has no column for tr"),
        ("a.csv", saved([[*pair, "Ja so."] for pair in PAIRS]), "3 columns of text"),
        ("a.tsv", joined(SWAPPED, "\t"), "reads as tr where it should be en"),
        ("a.csv", saved([*PAIRS, ["English", "Türkçe"], *PAIRS]), "line 5 reads as the header, but line 1"),
        ("a.csv", saved([["en-US", "en-GB", "tr"], *([en, en, tr] for en, tr in PAIRS)]), "could each be en"),
        ("a.csv", saved([["German", "French"], *PAIRS]), "has no column for en and tr"),
        ("a.tsv", "Ja.\tEvet.\tYes.\nNein.\t\tNo.\n", "3 columns of text"),
        ("a.tsv", "Yes.\nNo; why?\nSo.\n", "is not a table"),
        ("a.tsv", joined(PAIRS, "\t") + "\0", "line 5: this is not plain text, since it has a NUL"),
        ("a.csv", saved(PAIRS) + "One, two,Bir\n", "line 5: 3 cells"),
        ("a.csv", saved(PAIRS) + '"Open,Açık\n', "line 5: a quoted cell"),
        ("a.txt", "Just one language\nin this file\n", "is not a table"),
        ("a.tmx", memory(PAIRS, ("en", "de")), "Its languages: de, en"),
        ("a.tmx", "<tmx>\n<body>", "line 2"),
        ("a.xlsx", "not a workbook", "not an Excel workbook"),
        ("a.tsv.gz", FILES["bars.txt.gz"][:-9], "cut short"),
        ("a.tsv", b"Yes\tEvet\n" * 9000 + b"Rain\tYa\xf0mur\n", "line 9001: this is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "file",
)
def test_an_unclear_file_is_refused_with_its_cause(run, write, tmp_path, name, content, message):
    assert message in run("import", "p.discotool", write(name, content), "--lang", "en,tr").err
    assert not (tmp_path / "p.discotool").exists()


def test_two_files_in_the_wrong_order_are_refused(run, write):
    files = (write(str(side), "\n".join(pair[side] for pair in SWAPPED)) for side in (0, 1))
    assert "in the other order" in run("import", "p.discotool", *files, "--lang", "en,tr").err


def test_columns_can_be_named_by_number(ask, write, pairs):
    path = write("a.csv", saved([["Ja so.", tr, en] for en, tr in PAIRS]))
    ask("import", "p.discotool", path, "--lang", "en,tr", "--columns", "3,2")
    assert [side.sentence for side in pairs()[3].sides] == PAIRS[3]


def test_odd_pairs_are_kept_and_reported(ask, write):
    path = write("a.tsv", joined([*PAIRS, PAIRS[1], ["TED talk", "TED talk"], ["", "Yalnız."]], "\t"))
    report = ask("import", "p.discotool", path, "--lang", "en,tr")
    assert (report["pairs"], report["sentences"]) == (6, 13)
    wanted = "line 7 has an empty side", "Duplicates of an earlier pair, kept: 1", "line 6)"
    assert [part in warning for part, warning in zip(wanted, report["warnings"], strict=True)] == [True] * 3


@pytest.mark.parametrize(("links", "options"), [("0-1 2p0\n\n", []), ("1-2 3?1\n\n", ["--links-base", "1"])])
def test_given_links_and_tokens_outlast_the_aligner(ask, write, pairs, tmp_path, links, options):
    text, ids = write("a.txt", "it's so . ||| . yani\nb ||| c\n"), write("ids", "one\ntwo\n")
    ask(
        "import",
        "p.discotool",
        text,
        "--lang",
        "en,tr",
        "--links",
        write("l", links),
        "--documents",
        ids,
        *options,
    )
    with closing(open_project(tmp_path / "p.discotool")) as db:
        suggesting.suggest(db, Script({}, {"so": "yani", "b": "c"}, score=0.9))
        assert [title.name for title in titles(db)] == ["one", "one", "two", "two"]
    assert [(set(pair.word_links), pair.score) for pair in pairs()] == [({(0, 1), (2, 0)}, 0.9), (set(), 0.9)]


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ("1-1\n", "--links-base 0 or 1"),
        ("0-2\n", "line 1: the link 0-2"),
        ("0-0\n0-0\n", "more lines"),
        ("0:0\n", "not a link"),
    ],
)
def test_links_that_do_not_fit_are_refused(run, write, links, message):
    text = write("a.txt", "a b ||| c d\n")
    assert message in run("import", "p.discotool", text, "--lang", "en,tr", "--links", write("l", links)).err


@pytest.mark.parametrize("odd", [("Es ist so", "Lo de siempre"), ("Es", "De"), ("Deutsch", "alemán")])
def test_a_row_of_text_is_never_the_header(write, odd):
    rows = [("Der Winter war lang.", "El invierno fue largo."), odd, ("Wir warteten.", "Esperamos.")]
    path = write("a.tsv", joined(rows, "\t"))
    if odd == ("Es", "De"):
        assert "line 2 reads as the header" in refusal(path, lang="de,es")
    else:
        assert imported(path, lang="de,es").pairs == rows


def test_every_row_that_is_skipped_is_reported(write):
    stored = imported(
        write("a.csv", saved([["Bees"], ["Saved:", "by me"], ["en", "tr"], *PAIRS])), lang="en,tr"
    )
    assert ["“Bees”" in note or "“Saved:, by me”" in note for note in stored.report["warnings"]] == [True] * 2


def test_each_sheet_is_a_document_and_one_that_is_not_read_is_named(write):
    book, file = Workbook(), io.BytesIO()
    for name, rows in {
        "spring": [["en", "tr"], ["It was_x000D_\nwarm.", "Sıcaktı."]],
        "notes": [["Who", "What"], ["Ida", "checked it"]],
        "autumn": [["Türkçe", "English"], ["Serindi.", "It was cool."]],
        "old": [["en", "tr"], ["No.", "Hayır."]],
    }.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    stored = imported(write("a.xlsx", file.getvalue()), lang="en,tr")
    assert stored.pairs == [("It was warm.", "Sıcaktı."), ("It was cool.", "Serindi.")]
    assert stored.names == ["spring", "spring", "autumn", "autumn"]
    assert "“notes” has no header" in stored.notes and "“old” is hidden" in stored.notes


def test_null_is_an_empty_side_and_one_warning_stands_for_all(write):
    rows = [["en", "tr"], PAIRS[0], *([f"Line {n}.", "__NULL__"] for n in range(30)), ["So.", "_ _ NULL _ _"]]
    stored = imported(write("a.tsv", joined(rows, "\t")), lang="en,tr")
    assert stored.pairs == [tuple(PAIRS[0])] and "NULL" not in "".join(stored.sentences)
    (note,) = stored.report["warnings"]
    assert "line 3 has an empty side (__NULL__)" in note and "30 more" in note


def test_tokenized_text_keeps_its_words_and_loses_its_escapes(write):
    english = write("a.en", "Tom &amp; I can &apos;t , &quot; no &quot; .\nWhy ?\n")
    chinese = write("a.zh", "我们 不 去 北京大学 ， 不 。\n为什么 ？\n")
    stored = imported(english, chinese, lang="en,zh")
    assert stored.pairs[0][0] == 'Tom & I can \'t , " no " .' and {"'t", "北京大学"} < set(stored.words)
    assert stored.words == imported(english).words + imported(chinese, lang="zh").words


def test_a_stray_cr_shifts_no_pair(write):
    files = write("a", "One.\rStill one.\nTwo.\r\nThree.\n"), write("b", "Bir.\nİki.\nÜç\rüç.")
    assert imported(*files, lang="en,tr").pairs == [
        ("One. Still one.", "Bir."),
        ("Two.", "İki."),
        ("Three.", "Üç üç."),
    ]


@pytest.mark.parametrize(
    ("declared", "encoding", "given", "read"),
    [
        ("GB2312", "gbk", "喆&#x1;说", "喆 说"),
        ("Big5", "big5", "下雪", "下雪"),
        ("UTF-16", "utf-16-le", "下\x0c雪", "下 雪"),
        ("UTF-16", "utf-8", "好。<ph>&lt;br /&gt;</ph>走<ph>&lt;img&gt;</ph>吧", "好。 走吧"),
    ],
)
def test_a_tmx_is_read_in_its_declared_encoding_and_despite_control_characters(
    write, declared, encoding, given, read
):
    content = f'<?xml version="1.0" encoding="{declared}"?>' + memory([("Snow.", given)], ("en", "zh-CN"))
    assert imported(write("a.tmx", content.encode(encoding)), lang="en,zh").pairs == [("Snow.", read)]
