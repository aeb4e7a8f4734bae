"""The same text is in a project once, and an import harms nothing."""

from contextlib import closing
from unicodedata import normalize

import pytest
from helpers import CONTRAST, RESULT, all_pairs, record, sample, table, tok, tree
from hypothesis import given
from hypothesis import strategies as st

import discotool
from discotool.corpus.text.letters import Respelling, letters
from discotool.project.file.opening import creating, open_project


def lines(word, count, first=0):
    return "".join(f"{word} sentence number {n}.\n" for n in range(first, first + count))


@pytest.fixture
def add(ask, write):
    """Imports texts, given by their language."""

    def command(*options, **texts):
        paths = [write(f"{language}.txt", text) for language, text in texts.items()]
        return ask("import", "p", *paths, "--lang", ",".join(texts), *options)

    return command


@pytest.fixture
def sizes(ask):
    def read(*names):
        assert ask("check", "p")["ok"]
        figures = ask("stats", "p")
        figures["rows"] = sum(figures["queue"].values())
        return tuple(figures[name] for name in names)

    return read


def test_a_text_and_then_its_translation_in_either_order(add, sizes, ask):
    english, turkish = lines("One", 250), lines("Bir", 250)
    add(en=english)
    assert add(en=english, tr=turkish)["known"] == 1
    assert sizes("sentences", "pairs", "rows") == (500, 250, 250)
    assert add(tr=turkish)["documents"] == add(tr=turkish, en=english)["pairs"] == 0
    ask("undo", "p")
    assert sizes("sentences", "pairs", "rows") == (250, 0, 250)


def test_a_sentence_that_ran_over_two_lines_is_cut_where_its_translation_is(add, tmp_path):
    add(en="First it rained,\nand we left.\nThe end.")
    add(en="First it rained,\nand we left.\nThe end.", tr="Önce yağdı,\nve gittik.\nSon.")
    with closing(open_project(tmp_path / "p")) as db:
        assert [[side.sentence for side in pair.sides] for pair in all_pairs(db)] == [
            ["First it rained,", "Önce yağdı,"],
            ["and we left.", "ve gittik."],
            ["The end.", "Son."],
        ]


@pytest.mark.parametrize("first", [0, 30])
def test_a_parallel_file_that_has_grown_adds_only_its_new_lines(add, sizes, first):
    add(en=lines("One", 150, first), tr=lines("Bir", 150, first))
    assert add(en=lines("One", 180), tr=lines("Bir", 180))["pairs"] == 30
    assert sizes("sentences", "pairs", "rows") == (360, 180, 180)


def test_a_line_that_is_translated_anew_is_all_that_is_added(add):
    add(en=lines("One", 30), tr=lines("Bir", 30))
    report = add(en=lines("One", 30), tr=lines("Bir", 30).replace("Bir sentence number 4.", "Dört."))
    assert (report["sentences"], "now have two" in report["warnings"][0]) == (1, True)


def test_the_parts_of_a_talk_that_has_grown_are_dealt_together(add, ask, write):
    for size in (45, 60):
        ids = write("ids", "".join(f"talk{n // 20}\n" for n in range(size)))
        add("--documents", ids, en=lines("One", size), tr=lines("Bir", size))
    for seed in range(4):
        ask("split", "p", "--shares", "1,1,1", "--seed", seed)
        assert len({(one["name"], one["split"]) for one in ask("documents", "p")["documents"]}) == 3


def test_another_text_under_the_same_name_is_reported(add):
    add(en="A title\nHello.")
    assert "is called en too" in add(en="Hello.")["warnings"][0]


def test_a_third_language_with_other_boundaries_shares_the_source(add, sizes, write):
    add("--split", "dev", en=lines("One", 130), tr=lines("Bir", 130))
    ids = write("ids", "".join(f"talk{n // 40}\n" for n in range(130)))
    add("--documents", ids, en=lines("One", 130), de=lines("Ein", 130))
    assert sizes("sentences", "pairs") == (390, 260)
    with discotool.Project("p") as project:
        assert {one["split"] for one in project.documents()["documents"]} == {"dev"}


def test_repeats_within_one_file_are_kept_and_a_second_import_adds_none(add, sizes):
    for expected in (300, 0):
        assert add(en=lines("One", 100) * 3, tr=lines("Bir", 100) * 3)["pairs"] == expected
    assert sizes("sentences", "pairs") == (600, 300)


def test_a_common_line_in_another_text_is_not_taken_for_a_repeat(add, sizes):
    for word in ("One", "Two"):
        add(en=lines(word, 6) + "Thank you.\n", tr=lines(word + "!", 6) + "Sağ olun.\n")
    assert sizes("documents", "sentences", "pairs") == (4, 28, 14)


def test_composed_and_decomposed_letters_are_one_text(add, sizes, ask, write, tmp_path):
    text = "Çünkü güzeldi , gittik ."
    add(tr=text)
    assert add(tr=normalize("NFD", text))["known"] == 1
    ask("import", "p", write("x.tok", normalize("NFD", tok("Çünkü güzeldi , *gittik ."))), "--lang", "tr")
    assert sizes("documents", "relations") == (1, 1)
    with closing(open_project(tmp_path / "p")) as db:
        (side,) = all_pairs(db)[0].sides
        assert (side.text, side.text_of(side.accepted[0].span)) == (text, "gittik")


@given(st.lists(st.sampled_from(["çü", "a", "한", "𠮷", "İé"]), min_size=1, max_size=8), st.data())
def test_a_respelling_keeps_every_word(words, data):
    spaces = st.lists(st.sampled_from(["", " ", "\r\n", "\ufeff"]), min_size=len(words), max_size=len(words))
    old = " ".join(words)
    new = "".join(
        space + normalize("NFD", word) for space, word in zip(data.draw(spaces), words, strict=True)
    )
    spelling, start = Respelling(old, new), 0
    for word in words:
        piece = start, start + len(word)
        assert new[slice(*spelling.piece(piece))] == normalize("NFD", word)
        assert spelling.inverse.piece(spelling.piece(piece)) == piece
        start += len(word) + 1
    assert letters(old) == letters(new)


def test_a_raw_text_with_a_bom_and_then_its_folder(ask, write, sizes, tmp_path):
    write("c/raw/a.txt", "\ufeffIt rained, so we left.".encode())
    write("c/ann/a.txt", record("Explicit", "12..14", RESULT, "1..10", "15..22") + "\n")
    ask("import", "p", "c/raw/a.txt", "--lang", "en")
    ask("import", "p", "c", "--lang", "en")
    assert sizes("documents", "relations") == (1, 1)
    ask("export", "p", "out", "--format", "pdtb")
    for part in ("raw", "ann"):
        assert tree(tmp_path / "out" / part / "train") == tree(tmp_path / "c" / part)
    ask("undo", "p")
    assert sizes("documents", "relations") == (1, 0)
    assert ask("import", "p", "c", "--lang", "en")["relations"] == 1


def test_a_tok_and_then_its_conllu(ask, write, sizes, tmp_path):
    write("a/x.tok", tok("It rained *so we left Then *but why ?"))
    write("b/x.conllu", tok("It rained *so we left", "Then *but why ?").replace("It\t_", "It\tit"))
    for folder in "ab":
        ask("import", "p", folder, "--lang", "en")
    assert sizes("documents", "sentences", "relations", "rows") == (1, 2, 2, 2)
    ask("export", "p", "out")
    assert "It\tit\t" in next((tmp_path / "out").glob("*.conllu")).read_text(encoding="utf-8")


@pytest.mark.parametrize("format", ["pdtb", "disrpt"])
def test_an_export_imported_again_adds_nothing(ask, write, sizes, format):
    write("c/raw/a.txt", "It rained, so we left. We were wet.\n\nBut we sang.")
    rows = (
        record("Explicit", "11..13", RESULT, "0..9", "14..21"),
        record("Implicit", "", CONTRAST, "0..21", "23..34"),
        record("Explicit", "37..40", CONTRAST),
    )
    write("c/ann/a.txt", "\n".join(rows))
    ask("import", "p", "c", "--lang", "en")
    ask("documents", "p", "a", "--rename", "b")
    ask("export", "p", "out", "--format", format)
    assert ask("import", "p", "out", "--lang", "en")["relations"] == 0
    assert (sizes("documents", "relations"), ask("undo", "p")["step"]) == ((1, 3), "Rename a to b")


@pytest.mark.parametrize("format", ["pdtb", "disrpt"])
def test_ted_cdb_exported_and_imported_again_stays_as_it_is(ask, shared, sizes, format):
    ask("import", "p", shared / "corpora/ted-cdb/dev", "--lang", "zh")
    ask("export", "p", "out", "--format", format)
    ask("import", "p", "out", "--lang", "zh")
    assert sizes("documents", "relations") == (5, 1000)


def test_the_three_files_of_turkish_talk_2150_count_once_and_go_out_as_they_came(ask, shared, tmp_path):
    folder = shared / "corpora/ted-mdb/tr/test"
    report = ask("import", "p", folder.parent, "--lang", "tr")
    assert any("mostly repeats" in warning for warning in report["warnings"])
    ask("export", "p", "out")
    assert sum(len(table(path)) for path in (tmp_path / "out").glob("*.rels")) == 577
    ask("export", "p", "back", "--format", "pdtb", "--split", "test")
    (tmp_path / "back/Options.cfg").unlink()
    assert tree(tmp_path / "back") == tree(folder)


def test_two_imports_at_once_that_share_a_language(write, sizes, tmp_path):
    english, turkish, german = (write(word, lines(word, 250)) for word in ("One", "Bir", "Ein"))
    with discotool.Project(tmp_path / "p", create=True) as first, discotool.Project(tmp_path / "p") as second:
        meanwhile = [lambda: second.import_files(english, german, lang="en,de")]
        first.import_files(
            english, turkish, lang="en,tr", progress=lambda *_: meanwhile and meanwhile.pop()()
        )
    assert sizes("sentences", "pairs") == (750, 500)


def test_a_failed_import_leaves_a_new_project_in_which_another_has_worked(write, tmp_path):
    with pytest.raises(discotool.DiscotoolError), creating(tmp_path / "p"):
        with discotool.Project(tmp_path / "p") as other:
            other.import_files(write("a.txt", "Hello."), lang="en")
        raise discotool.DiscotoolError("failed")
    with discotool.Project(tmp_path / "p") as project:
        assert project.stats()["documents"] == 1


def test_options_on_a_second_import_act_or_say_why_not(add, ask, write):
    texts = {"en": "a b\n", "tr": "c d\n"}
    add(**texts)
    linked = add("--links", write("links", "0-0\n"), **texts)
    assert "their word links were not imported" in linked["warnings"][0]
    assert "tr_1-1 (tr) to test" in add("--split", "test", en=texts["en"])["warnings"][0]
    assert [one["split"] for one in ask("documents", "p")["documents"]] == ["test", "test"]
    ask("import", "p", write("x.tok", tok("*So what")), "--lang", "en")
    again = ask("import", "p", "x.tok", "--lang", "en", "--as-suggestions")
    assert (again["suggestions"], "already accepted relations" in again["warnings"][0]) == (0, True)


def test_import_check_and_export_report_sentences_in_two_splits(add, ask):
    shared = "This one sentence is in both.\n"
    add(en="Thank you.\n" + shared + "Train.")
    reports = (
        add("--split", "test", en=shared + "Test.\nThank you."),
        ask("check", "p"),
        ask("export", "p", "out", "--subset", "suggested"),
    )
    for report in reports:
        assert "In both the train and the test split: 1 en sentence" in " ".join(report["warnings"])


@pytest.mark.parametrize(("actual", "given"), [("zh", "de"), ("tr", "en"), ("en", "tr"), ("en", "de")])
def test_text_in_another_language_is_caught_before_it_lands(run, ask, tmp_path, actual, given):
    assert f"reads as {actual}, not as {given}" in run("import", "p", sample(actual), "--lang", given).err
    assert not (tmp_path / "p").exists()
    assert ask("import", "p", sample(actual), "--lang", given, "--force")["documents"] == 1


def test_a_translation_in_another_language_is_caught(run):
    assert "reads as zh, not as tr" in run("import", "p", sample("en"), sample("zh"), "--lang", "en,tr").err


def test_equally_many_paragraphs_are_not_taken_for_sentences(run, ask, write):
    files = (
        write("en", "It rained. We left. They stayed.\n" * 3),
        write("tr", "Yağdı. Gittik. Kaldılar.\n" * 3),
    )
    assert "--align-sentences" in run("import", "p", *files, "--lang", "en,tr").err
    assert ask("import", "p", *files, "--lang", "en,tr", "--format", "parallel")["pairs"] == 3
