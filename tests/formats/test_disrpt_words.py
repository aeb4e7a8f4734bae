"""Tags after a gap, multiwords and spaces in DISRPT files, in and out."""

from contextlib import closing
from dataclasses import replace

import pytest
from helpers import CONTRAST, REASON, RESULT, record, table, talk_of, tok
from reading import imported

from discotool.formats import disrpt
from discotool.project.file.opening import open_project
from discotool.project.talks import annotating

HEADER = "doc\tunit1_toks\tunit2_toks\tdir\trel_type\torig_label\n"


def signals(stored):
    (document,) = stored.documents
    spans = sorted(relation["signal"] for relation in document["relations"])
    return [[document["text"][start:end] for start, end in span] for span in spans]


def tags(path):
    return "".join(disrpt.parse(path).tags)


@pytest.mark.parametrize("suffix", [".conllu", ".tok"])
def test_an_inside_tag_after_a_gap_continues_the_connective_before_it(write, suffix):
    content = tok("*If it rains +then we +also +just stay .", "*Either we go .", "+Or we stay .")
    stored = imported(write(f"a{suffix}", content.replace("\n\n1", "\n1") if suffix == ".tok" else content))
    assert signals(stored) == [["If", "then", "also just"], ["Either", "Or"]]
    assert "line 5: an I tag follows a gap" in stored.notes


def test_an_inside_tag_far_from_any_connective_begins_one_and_is_reported(write):
    stored = imported(write("a.conllu", tok("*So we left .", "It rained .", "+But we came .")))
    assert signals(stored) == [["So"], ["But"]]
    assert "line 11: an I tag has no connective before it" in stored.notes


def test_tags_after_a_gap_are_exported_as_they_came_in_each_dialect(ask, write, tmp_path):
    sentences = "+ก็ ดี", "*แม้ รถ ติด +แต่ เขา +ก็ มา *เพราะ รัก", "*ถ้า ว่าง", "+ก็ มา *และ กิน"
    source = write("a.conllu", tok(*sentences))
    ask("import", "p.discotool", source, "--lang", "th")
    for dialect in disrpt.DIALECTS:
        report = ask("export", "p.discotool", dialect, "--dialect", dialect)
        assert report["untied"] == 0
        for suffix in disrpt.SUFFIXES:
            assert tags(tmp_path / dialect / f"tha.pdtb.p_train{suffix}") == tags(source)


def test_a_row_takes_a_connective_whose_pieces_lie_in_both_of_its_units(ask, write, tmp_path):
    write("a.conllu", tok("*Though it rained +yet we came"))
    path = write("a.rels", f"{HEADER}d\t1-3\t4-6\t_\texplicit\t{CONTRAST}\n")
    stored = imported(path)
    assert signals(stored) == [["Though", "yet"]]
    assert stored.documents[0]["relations"][0]["senses"] == [CONTRAST]
    ask("import", "p.discotool", path, "--lang", "en")
    ask("export", "p.discotool", "out")
    (row,) = table(tmp_path / "out/eng.pdtb.p_train.rels")
    assert (row["unit1_toks"], row["unit2_toks"]) == ("1-3", "4-6")


def test_a_piece_that_an_edit_has_made_the_first_begins_with_b(ask, write, tmp_path):
    source = write("a.conllu", tok("*If so +then we +also go", "*Either stay +or go"))
    ask("import", "p.discotool", source, "--lang", "en")
    with closing(open_project(tmp_path / "p.discotool")) as project:
        item = min(talk_of(project).relations, key=lambda item: item.relation.signal)
        shortened = replace(item.relation, signal=item.relation.signal[1:], senses=(RESULT,))
        annotating.save(project, talk_of(project), item, shortened, "Edit")
    ask("export", "p.discotool", "out")
    assert tags(tmp_path / "out/eng.pdtb.p_train.conllu") == "OOBOIO" + "BOIO"
    assert signals(imported(tmp_path / "out")) == [["then", "also"], ["Either", "or"]]


def with_multiword(written, words, *, has_text=True):
    """A sentence whose second word as written stands for `words`."""
    lines = tok(f"ልጁ {words} ተኛ ።").split("\n")
    lines.insert(2, "\t".join([f"2-{len(words.split()) + 1}", written, *"_" * 8]))
    if has_text:
        lines.insert(1, f"# text = ልጁ {written} ተኛ ።")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("suffix", "written", "words", "connectives"),
    [
        (".conllu", "ሳይበላ", "*ስ ኣል ይ በላ ኧ", [["ሳ"]]),
        (".tok", "ሳይበላ", "ስ ኣል ይ *በላ ኧ", [["በ"]]),
        (".conllu", "በላና", "በላ ኧ ው *ና", [["ና"]]),
        (".conllu", "ና", "*መጣ እ", [["ና"]]),
    ],
)
def test_a_multiword_with_more_words_than_letters_stays_as_written(
    ask, write, tmp_path, suffix, written, words, connectives
):
    content = with_multiword(written, words, has_text=suffix == ".conllu")
    source = write(f"a{suffix}", content)
    stored = imported(source, lang="am")
    assert stored.sentences == [f"ልጁ {written} ተኛ ።"]
    assert stored.words == ["ልጁ", *written, "ተኛ", "።"]
    assert signals(stored) == connectives
    ask("import", "p.discotool", source, "--lang", "am")
    ask("export", "p.discotool", "out")
    assert (tmp_path / f"out/amh.pdtb.p_train{suffix}").read_text("utf-8") == content


def test_rows_count_every_word_of_a_multiword_with_few_letters(ask, write, tmp_path):
    write("a.conllu", with_multiword("ሳይበላ", "*ስ ኣል ይ በላ ኧ"))
    path = write("a.rels", f"{HEADER}d\t2-6\t7-8\t1>2\texplicit\t{REASON}\n")
    (document,) = imported(path, lang="am").documents
    (relation,) = document["relations"]
    spans = (relation[role][0] for role in ("signal", "arg1", "arg2"))
    assert [document["text"][start:end] for start, end in spans] == ["ሳ", "ተኛ ።", "ሳይበላ"]
    ask("import", "p.discotool", path, "--lang", "am")
    ask("export", "p.discotool", "out")
    (row,) = table(tmp_path / "out/amh.pdtb.p_train.rels")
    assert (row["unit1_toks"], row["unit1_txt"], row["unit2_toks"]) == ("2-6", "ስ ኣል ይ በላ ኧ", "7-8")


def spelled(path):
    """Each sentence's `# text` and the text that its tokens give, read without discotool."""
    for block in path.read_text("utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        (text,) = (line.removeprefix("# text = ") for line in lines if line.startswith("# text"))
        rows = [line.split("\t") for line in lines if not line.startswith("#")]
        words = (row[1] if "SpaceAfter=No" in row[9].split("|") else row[1] + " " for row in rows)
        yield text, "".join(words).strip()


@pytest.mark.parametrize(
    ("language", "sentences", "signal"),
    [
        ("ko", ["배가 고파서 밥을 먹었다.", "맛있었다!"], "5..6"),
        ("zh", ["下雨了，所以 Tom 没来。", "我们走了。"], "4..6"),
    ],
)
def test_the_tokens_of_a_conllu_spell_its_text(ask, write, tmp_path, language, sentences, signal):
    write("in/raw/a.txt", " ".join(sentences))
    write("in/ann/a.txt", record("Explicit", signal, RESULT))
    ask("import", "p.discotool", "in", "--lang", language)
    ask("export", "p.discotool", "out", "--subset", "suggested")
    (path,) = (tmp_path / "out").glob("*.conllu")
    assert list(spelled(path)) == [(sentence, sentence) for sentence in sentences]
    assert "SpaceAfter" not in path.with_suffix(".tok").read_text("utf-8")
    earlier = write("earlier.conllu", path.read_text("utf-8").replace("SpaceAfter=No|", ""))
    assert imported(path, lang=language).sentences == imported(earlier, lang=language).sentences == sentences


def test_an_invisible_mark_between_two_tokens_comes_back(ask, write):
    text = "ฝนตก\u200bเรา\u200bจึง\u200bกลับบ้าน"
    write("in/raw/a.txt", text)
    write("in/ann/a.txt", record("Explicit", "9..12", RESULT))
    ask("import", "p.discotool", "in", "--lang", "th")
    (path,) = (path for path in ask("export", "p.discotool", "out")["files"] if path.endswith(".conllu"))
    assert imported(path, lang="th").sentences == [text]


def test_rows_of_the_type_none_are_read_as_those_without_a_type(write):
    content = tok("Il pleut donc on reste").replace("Conn=O", "Seg=O").replace("Seg=O", "Seg=B-seg", 1)
    write("a.conllu", content)
    stored = imported(write("a.rels", f"{HEADER}d\t1-2\t3-5\t1<2\tNone\t{RESULT}\n"), lang="fr")
    assert stored.sentences == ["Il pleut donc on reste"]
    (relation,) = stored.documents[0]["relations"]
    assert (relation["type"], relation["senses"]) == (None, [RESULT])
