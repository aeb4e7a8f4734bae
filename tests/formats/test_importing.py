import sqlite3
from contextlib import closing

import pytest
from helpers import RESULT, connectives, forms, record, tok

import discotool

ENGLISH = "It rained, so we left.\nBut why?\nNobody knows.\n"
TURKISH = "Yağmur yağdı, bu yüzden çıktık.\nAma neden?\nKimse bilmiyor.\n"


def pairs_in(ask, tmp_path):
    ask("export", "p.discotool", "links", "--format", "links")
    return (tmp_path / "links.tokens").read_text(encoding="utf-8").split("\n")[:-1]


@pytest.mark.parametrize(
    "saved",
    [
        TURKISH.encode(),
        TURKISH.replace("\n", "\r\n").encode(),
        TURKISH.replace("\n", "\r").encode(),
        TURKISH.encode("utf-8-sig"),
        TURKISH.encode("utf-16"),
        TURKISH.rstrip().encode(),
        (TURKISH + "\n \n").encode(),
    ],
)
def test_parallel_files_read_the_same_however_they_were_saved(ask, write, tmp_path, saved):
    ask("import", "p.discotool", write("a.txt", ENGLISH), write("b.txt", saved), "--lang", "EN,tur")
    assert pairs_in(ask, tmp_path) == [
        "It rained , so we left . ||| Yağmur yağdı , bu yüzden çıktık .",
        "But why ? ||| Ama neden ?",
        "Nobody knows . ||| Kimse bilmiyor .",
    ]


def test_another_encoding_is_refused_with_its_line_until_it_is_named(run, ask, write):
    path = write("b.txt", "Evet.\nYağmur yağdı.".encode("cp1254"))
    outcome = run("import", "p.discotool", path, "--lang", "tr")
    assert outcome.status == 1
    assert "b.txt, line 2" in outcome.err
    assert ask("import", "p.discotool", path, "--lang", "tr", "--encoding", "cp1254")["sentences"] == 2


def test_files_of_unequal_length_are_refused_with_both_counts(run, write, tmp_path):
    outcome = run("import", "p.discotool", write("a", "x\n" * 100), write("b", "y\n" * 99), "--lang", "en,tr")
    assert outcome.status == 1
    assert all(part in outcome.err for part in ("100 lines", "has 99", "--align-sentences"))
    assert not (tmp_path / "p.discotool").exists()


def test_an_empty_side_is_reported_and_later_lines_stay_paired(ask, write, tmp_path):
    source = "".join(f"line {n}\n" for n in range(1, 10))
    target = source.replace("line 7", "").replace("line", "satır")
    result = ask("import", "p.discotool", write("a", source), write("b", target), "--lang", "en,tr")
    assert (result["pairs"], result["sentences"]) == (8, 17)
    assert "line 7 is empty" in result["warnings"][0]
    assert pairs_in(ask, tmp_path)[6] == "line 8 ||| satır 8"


@pytest.mark.parametrize("mark", ["\u2028", "\x85", "\f"])
def test_only_line_feeds_end_a_line(ask, write, mark):
    files = write("a", f"One{mark}two.\nThree.\n"), write("b", "Bir iki.\nÜç.\n")
    assert ask("import", "p.discotool", *files, "--lang", "en,tr")["pairs"] == 2


def test_a_text_is_one_document_however_often_it_comes(ask, write):
    english = write("a", ENGLISH)
    turkish = write("b", TURKISH)
    chinese = write("c", "下雨了。\n为什么？\n没人知道。")
    for other, languages in ((turkish, "en,tr"), (turkish, "en,tr"), (chinese, "en,zh")):
        ask("import", "p.discotool", english, other, "--lang", languages)
    stats = ask("stats", "p.discotool")
    assert (stats["documents"], stats["sentences"], stats["pairs"]) == (3, 9, 6)


def test_a_text_that_gains_a_translation_is_queued_once(ask, write):
    english = write("a", ENGLISH.rstrip())
    ask("import", "p.discotool", english, "--lang", "en")
    ask("import", "p.discotool", english, write("b", TURKISH), "--lang", "en,tr")
    assert ask("stats", "p.discotool")["queue"]["unseen"] == 3


@pytest.mark.parametrize(
    ("language", "text", "sentences", "words"),
    [
        ("en", "\ufeffBut why? Mr. Li knows.", 2, "But why ? Mr . Li knows ."),
        ("en", "A title\nOne tip:bring a\nlamp.", 2, "A title One tip : bring a lamp ."),
        ("zh", "因为下雨，所以取消。𠮷野来了！", 2, "因为 下雨 ， 所以 取消 。 𠮷 野 来 了 ！"),
        ("tr", "İzmir'e gittik. Ama döndük.", 2, "İzmir'e gittik . Ama döndük ."),
        ("pt", "Sim , fazê# -lo de_ a casa . Não , não .", 2, "Sim , fazê# -lo de_ a casa . Não , não ."),
    ],
)
def test_plain_text_is_cut_into_sentences_and_words(ask, write, tmp_path, language, text, sentences, words):
    assert ask("import", "p.discotool", write("t.txt", text), "--lang", language)["sentences"] == sentences
    ask("export", "p.discotool", "out", "--subset", "suggested")
    assert forms(next((tmp_path / "out").glob("*.tok"))) == words.split()


@pytest.mark.parametrize(
    ("name", "option", "split"),
    [
        ("x/talk_dev.txt", [], "dev"),
        ("Test/talk.txt", [], "test"),
        ("test/talk.train.txt", [], "train"),
        ("test_runs/latest.txt", [], "train"),
        ("dev/talk.txt", ["--split", "test"], "test"),
    ],
)
def test_the_split_comes_from_the_option_the_file_or_the_folder(ask, write, name, option, split):
    ask("import", "p.discotool", write(name, "Hello."), "--lang", "en", *option)
    files = ask("export", "p.discotool", "out", "--subset", "suggested")["files"]
    assert files[0].endswith(f"eng.pdtb.p_{split}.tok")


def test_pdtb_offsets_count_a_bom_as_one_and_crlf_as_one(ask, write, tmp_path):
    write("c/raw/01/t", "\ufeffBut why?\r\nIt rained.\r\nSo we left.")
    lines = [
        record("Explicit", "1..4", "comparison.contrast"),
        record("Explicit", "21..24", RESULT, "10..19", "24..31"),
        record("Explicit", "5..8", adjudication="Rejected"),
        record("Implicit", "", "Made.Up", "1..9", "10..19") + "|extra|fields",
    ]
    write("c/Ann/01/t", "\r\n".join(lines))
    result = ask("import", "p.discotool", "c", "--lang", "en")
    assert "line 4: the sense “Made.Up”" in result["warnings"][0]
    stats = ask("stats", "p.discotool")
    assert stats["types"] == {"Explicit": 2, "Implicit": 1}
    assert stats["senses"] == {"Comparison.Contrast": 1, RESULT: 1, "Made.Up": 1}
    ask("export", "p.discotool", "out")
    assert connectives(tmp_path / "out/eng.pdtb.p_train.tok") == ["But", "So"]
    with closing(sqlite3.connect(tmp_path / "p.discotool")) as db:
        kept = dict(db.execute("SELECT path, content FROM source_files"))
    assert kept == {path: (tmp_path / "c" / path).read_bytes() for path in ("raw/01/t", "Ann/01/t")}


def test_two_annotation_files_share_a_text_and_twin_relations_survive(ask, write):
    for name, sense in (("t_inter", RESULT), ("t_intra", "Expansion.Conjunction")):
        write(f"c/raw/{name}", "It rained. So we left.")
        write(f"c/ann/{name}", record("Explicit", "11..13", sense))
    for _ in range(2):
        ask("import", "p.discotool", "c", "--lang", "en")
        stats = ask("stats", "p.discotool")
        assert (stats["documents"], stats["relations"]) == (1, 2)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Explicit|1..2", "2 fields"),
        (record("Explicit", "4-6"), "“4-6” is not a span"),
        (record("Explicit", "900..940"), "ends at 940 but the text has 7"),
        (record("Explict", "0..2"), "“Explict” is not one of"),
    ],
)
def test_a_bad_record_names_its_line_and_nothing_lands(run, ask, write, line, complaint):
    ask("import", "p.discotool", write("first.txt", "Hello."), "--lang", "en")
    before = ask("stats", "p.discotool")
    write("c/raw/a", "Hello.")
    write("c/raw/b", "So what")
    write("c/ann/a", record("AltLex", "0..5"))
    write("c/ann/b", f"{record('Explicit', '0..2')}\n{line}")
    outcome = run("import", "p.discotool", "c", "--lang", "en")
    assert outcome.status == 1
    assert "b, line 2" in outcome.err and complaint in outcome.err
    assert ask("stats", "p.discotool") == before


def test_annotations_can_come_in_as_suggestions(ask, write):
    ask("import", "p.discotool", write("a.conllu", tok("*So we left")), "--lang", "en", "--as-suggestions")
    stats = ask("stats", "p.discotool")
    assert (stats["relations"], stats["suggestions"], stats["queue"]["unseen"]) == (0, 1, 1)
    assert ask("export", "p.discotool", "out")["files"] == []
    assert ask("export", "p.discotool", "out", "--subset", "suggested")["connectives"] == 1


def test_another_annotators_import_is_exported(ask, write):
    for name in ("ayşe", "wei"):
        ask(
            "import",
            "p.discotool",
            write("a.conllu", tok(f"*So {name} left")),
            "--lang",
            "en",
            "--annotator",
            name,
        )
    assert ask("export", "p.discotool", "out")["connectives"] == 2


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.conllu", tok("__ *___ _"), "process_underscores.py"),
        ("a.tok", "1 So _ _ _ _ _ _ _ Conn=O", "a.tok, line 1"),
        ("a.txt", " \n", "holds no text"),
        ("a.xlsx", "PK", "Name both languages"),
        ("a.txt", record("Explicit", "0..2"), "Import the folder"),
    ],
)
def test_what_cannot_be_imported_says_why(run, write, name, content, complaint):
    outcome = run("import", "p.discotool", write(name, content), "--lang", "en")
    assert outcome.status == 1
    assert complaint in outcome.err


def test_a_file_without_connective_tags_is_not_taken_as_reviewed(ask, write):
    ask("import", "p.discotool", write("a.conllu", tok("So we left").replace("Conn=O", "_")), "--lang", "en")
    assert ask("stats", "p.discotool")["queue"]["unseen"] == 1


def test_an_import_is_hidden_until_it_ends_and_leaves_nothing_if_stopped(write, tmp_path):
    files = (
        write("a", "".join(f"a {n}\n" if n % 101 else "\n" for n in range(350))),
        write("b", "".join(f"b {n}\n" if n % 101 else "\n" for n in range(350))),
    )
    seen = []
    with discotool.Project(tmp_path / "p.discotool", create=True) as project:

        def watch(stage, done, total):
            seen.append(project.stats()["pairs"])
            if done == 300:
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            project.import_files(*files, lang="en,tr", progress=watch)
    assert seen == [0, 0, 0]
    with closing(sqlite3.connect(tmp_path / "p.discotool")) as db:
        assert db.execute("SELECT count(*) FROM sentences").fetchone() == (0,)
