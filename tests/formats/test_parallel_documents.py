"""Parallel lines become the documents that the files mark, and no others."""

import openpyxl
import pytest
from reading import imported

from discotool.formats import parallel
from discotool.project.importing.seen_languages import seen_languages

P = "p.discotool"
ENGLISH = "The council met on Monday, but nobody could agree on the new budget for the city's schools."
FRENCH = "Le conseil s'est réuni lundi, mais personne n'a pu s'entendre sur le nouveau budget des écoles."
TURKISH = "Meclis pazartesi günü toplandı, ancak okulların yeni bütçesi konusunda kimse anlaşamadı."


def lines(word, *sizes):
    """Numbered lines, with an empty one after each so many."""
    numbers = iter(range(sum(sizes)))
    return "\n".join("".join(f"{word} {next(numbers)}.\n" for _ in range(size)) for size in sizes)


def sizes(stored, language="en"):
    return {d["name"]: len(d["sentences"]) for d in stored.documents if d["language"] == language}


def test_a_line_that_is_empty_in_both_files_ends_a_document(write):
    english = write("a.txt", "\nOne.\nTwo.\n \n\nThree.\n\nFive.\n__NULL__\nSix.\n\n")
    turkish = write("b.txt", "\nBir.\nİki.\n\n\u200b\nÜç.\nDört.\nBeş.\n__NULL__\nAltı.\n")
    stored = imported(english, turkish, lang="en,tr")
    assert sizes(stored) == {"a_2-3": 2, "a_6-10": 3} and sizes(stored, "tr") == {"b_2-3": 2, "b_6-10": 4}


def test_nothing_else_ends_one(write):
    stored = imported(write("a.txt", lines("Line", 150)), write("b.txt", lines("Satır", 150)), lang="en,tr")
    assert sizes(stored) == {"a_1-150": 150}


def test_double_spaced_files_are_one_document(write):
    paths = write("a.txt", lines("Line", *[1] * 12)), write("b.txt", lines("Satır", *[1] * 12))
    stored = imported(*paths, lang="en,tr")
    assert list(sizes(stored).values()) == [12] and "do not end documents" in stored.notes


@pytest.mark.parametrize(("name", "gap"), [("a.tsv", ""), ("a.csv", ",,")])
def test_an_empty_row_ends_a_document_and_has_no_line_of_links(write, name, gap):
    rows = ["en,tr,de", gap, "One,Bir,Eins", ",,Zwei", "Three,Üç,Drei", gap, "Four,Dört,Vier"]
    table = write(name, "\n".join(rows).replace(",", "," if name == "a.csv" else "\t"))
    stored = imported(table, lang="en,tr", links=write("links", "0-0\n\n0-0\n0-0\n"))
    assert list(sizes(stored).values()) == [2, 1]


def test_a_row_with_only_its_number_is_empty(write):
    stored = imported(write("a.csv", "id,en,tr\n1,One,Bir\n2,,\n3,Two,İki\n"), lang="en,tr")
    assert list(sizes(stored).values()) == [1, 1]


def test_the_texts_of_a_sheet_are_numbered(tmp_path):
    book = openpyxl.Workbook()
    for sheet, word in ((book.active, "a"), (book.create_sheet("More"), "b")):
        for row in (("en", "tr"), (f"One {word}", f"Bir {word}"), (), (f"Two {word}", f"İki {word}")):
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert list(sizes(imported(tmp_path / "a.xlsx", lang="en,tr"))) == ["Sheet", "Sheet_2", "More", "More_2"]


def test_ids_say_more_than_empty_lines(write):
    paths = write("a.txt", lines("Line", 2, 2)), write("b.txt", lines("Satır", 2, 2))
    assert sizes(imported(*paths, lang="en,tr", documents=write("ids", "x\nx\n\nx\ny\n"))) == {"x": 3, "y": 1}


def test_short_documents_are_known_again_and_give_a_third_language_their_ends(ask, write):
    english, turkish = write("a.txt", lines("Line", 2, 1, 4)), write("b.txt", lines("Satır", 2, 1, 4))
    ask("import", P, english, turkish, "--lang", "en,tr")
    ask("documents", P, "a_1-2", "a_4-4", "--join")
    assert ask("import", P, english, turkish, "--lang", "en,tr")["pairs"] == 0
    ask("import", P, english, write("c.txt", lines("Zeile", 2, 1, 4)), "--lang", "en,de")
    assert [d["sentences"] for d in ask("documents", P)["documents"]] == [3, 3, 4, 4, 3, 4]


def test_the_parts_of_a_long_text_share_a_split_until_it_is_broken(ask, write, monkeypatch):
    monkeypatch.setattr(parallel, "MOST_LINES", 5)
    ask("import", P, write("a.txt", lines("Line", 20)), write("b.txt", lines("Satır", 20)), "--lang", "en,tr")
    outcome = ask("split", P, "--shares", "60,0,40")
    assert outcome["train"] == 40 and "nothing for test" in outcome["warnings"][0]
    ask("documents", P, "5", "--break-at", "3")
    assert ask("split", P, "--shares", "60,0,40") == {"train": 24, "dev": 0, "test": 16, "warnings": []}
    found = ask("documents", P, "5", "9", "--split", "train") and ask("documents", P, "5", "9", "--join")
    assert {d["name"] for d in found["documents"]} == {"a_from_1", "b_from_1"}


@pytest.mark.parametrize(
    ("name", "content", "seen"),
    [
        ("a.txt", FRENCH, ["fr"]),
        ("a.txt", "Merci.", []),
        ("a.txt", "12 345\n" * 40, []),
        ("a.txt", f"{ENGLISH}\n" * 3 + f"{TURKISH}\n" * 3, []),
        ("a.txt", TURKISH.encode("cp1254"), []),
        ("a.srt", f"1\n00:00:01,000 --> 00:00:05,000\n{TURKISH}\n", ["tr"]),
        ("a.tsv", f"doc.1\t{TURKISH}\t{ENGLISH}\n" * 2, ["tr", "en"]),
        ("a.txt", f"{ENGLISH} ||| {FRENCH}\n", ["en", "fr"]),
        ("a.tsv", f"{TURKISH}\t{ENGLISH}\t{FRENCH}\n", []),
        ("a.tmx", '<tu><tuv lang="en"><seg/></tuv><tuv lang="zh-tw"><seg/></tuv></tu>', ["en", "zh-TW"]),
    ],
)
def test_the_language_of_a_file_is_seen_or_left_open(write, name, content, seen):
    assert seen_languages([write(name, content)]) == seen


def test_a_folder_has_a_language_if_its_files_agree(write, tmp_path):
    write("texts/a.txt", FRENCH)
    assert seen_languages([tmp_path / "texts"]) == ["fr"]
    write("texts/b.txt", ENGLISH)
    assert seen_languages([tmp_path / "texts"]) == []
