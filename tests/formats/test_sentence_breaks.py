"""Running text is cut where a reader would cut it."""

from unicodedata import normalize

import pytest
from helpers import RESULT, record, tree
from reading import fuse, imported, srt, stored_in

import discotool
from discotool.corpus.relations.concordance import Query
from discotool.project.search.searching import search

# A bar stands for each break.
CUT = [
    ("en", 'She said: "Wait here. |Nobody did. |Then he wrote: "It is late. |We left.'),
    ("en", '“It is open. |It stays open. |“So is this.” |(Laughter) Why? |"Why not?" she asked.'),
    ("en", "It was for me. |No. |Ms. Lind met J. R. Ewing at No. 10 (really! twice) in town. |1. Go home."),
    ("en", 'He said " no . " |But why ? |" I left , " he said .'),
    ("en", "it snowed. |so mr. li left."),
    (
        "tr",
        "Köprü 16. yüzyılda yapıldı. |1. Dünya Savaşı bitti. |Bkz. Ek B. Kaya ve II. Murat. |Bunu al. |Peki.",
    ),
    (
        "tr",
        'M.Ö. 300 idi. |"Gel." dedi. |"Neden?" diye sordu. |Kalem, silgi vb. aldım. |Yıl 1990. |Bitti.',
    ),
    ("de", "Am 3. Mai sah er mich. |„Geh!“ |Sie ging z. B. heim."),
    ("fr", "M. Roux dit : « Viens. » |Il vint. |Quoi ? |Rien."),
    ("ru", "А. С. Пушкин пришёл. |— Да! — сказал он."),
    ("ja", "母は「寒い。」と言った。|気温は２．５度だった。|「はい。」|「いいえ。」"),
    ("zh", "他说：“走吧。|天黑了。|她没动。|“不！”她说。|他读过《为什么？》这本书。|好吗?|好……也许。"),
    ("th", "วันนี้ฉันตื่นเช้ามาก |แล้วฉันก็ไปโรงเรียน 2 ชั่วโมง |แต่คุณครูยังไม่มาเลย"),
]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("language", "text"), CUT)
def test_sentences_end_where_they_should(write, language, text, form):
    text = normalize(form, text)
    stored = imported(write("a.txt", text.replace("|", "")), lang=language, force=True)
    assert stored.sentences == [part.strip() for part in text.split("|")]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "en",
            "The bees stayed inside because\nI had moved the hive, and then\n"
            "Olga put it back in\n2019 for "
            "good. |So\nthey flew.",
        ),
        ("de", "Die Bienen blieben drin, weil der\nWinter lang war und auch die\nSonne nicht schien."),
        (
            "en",
            "A year with the bees\n|They stayed inside all winter.\n|iPhones did not help.\n|What we "
            "learned\n|Very little.",
        ),
        (
            "en",
            "the bees stayed inside all winter\n|we had moved the hive too late\n|nobody told us about it",
        ),
        ("en", "the bees stayed inside.\n|we had moved the hive."),
        (
            "en",
            "We bought these things for the hive:\n|- Two frames of wax and a new lid\n|- A smoker with "
            "some dry grass\n|- Gloves.",
        ),
    ],
)
def test_wrapped_lines_are_joined_and_other_lines_are_kept(write, language, text):
    stored = imported(write("a.txt", text.replace("|", "")), lang=language)
    assert stored.sentences == [part.strip() for part in text.split("|")]


def test_a_chinese_word_is_whole_across_a_wrapped_line(write):
    stored = imported(
        write("a.txt", "今年的冬天特别长也特别冷，因\n此蜜蜂一直没有出来，我们只好\n等到春天。后来好了。"),
        lang="zh",
    )
    assert len(stored.sentences) == 2 and "因此" in stored.words


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("fr", "Puisqu’|il |pleut |aujourd'hui|, |j'|attends |qu'|elle |parte"),
        ("it", "Anch'|io |parto |dall’|isola"),
        ("en", "It's |Ann’s"),
    ],
)
def test_an_elided_word_is_a_word_of_its_own(write, language, text):
    stored = imported(write("a.txt", text.replace("|", "")), lang=language)
    assert stored.words == [part.strip() for part in text.split("|")]


@pytest.mark.parametrize(("language", "words"), [("en", "and then we went on "), ("zh", "然后我们继续走")])
def test_a_text_without_punctuation_is_no_endless_sentence(write, language, words):
    stored = imported(write("a.txt", words * 600), lang=language)
    assert max(len(one["tokens"]) for one in stored.documents[0]["sentences"]) <= 200
    assert "".join(stored.words) == words.replace(" ", "") * 600
    assert f"by length: {len(stored.sentences) - 1}." in stored.notes


TURKISH = "İlk gün yağmur yağdı çünkü kıştı. Örneğin Çağla ıslandı. Üstelik üşüdü. Böylece döndük, su içtik."


@pytest.mark.parametrize(
    "typed", ["çünkü", "ilk", "İLK GÜN", "ü*", "*ğin", "yag", "c", "us", "su", "dönd*", "Çağla"]
)
def test_decomposed_letters_are_found_like_composed_ones(write, tmp_path, typed):
    found = []
    for form in ("NFC", "NFD"):
        text = normalize(form, TURKISH)
        with discotool.Project(tmp_path / form, create=True) as project:
            project.import_files(write("a.txt", text), lang="tr")
            for query in (typed, normalize("NFD", typed)):
                hits = search(project._project, Query(text=query))
                found.append([normalize("NFC", text[slice(*hit.span[0])]) for hit in hits])
    assert found == [found[0]] * 4 and bool(found[0]) == (typed not in ("yag", "c", "us"))


def test_a_decomposed_pdtb_text_is_known_found_and_exported_as_it_came(write, tmp_path):
    text = normalize("NFD", TURKISH)
    start = text.index(word := normalize("NFD", "çünkü"))
    write("c/raw/a.txt", text)
    write("c/ann/a.txt", record("Explicit", f"{start}..{start + len(word)}", RESULT))
    with discotool.Project(tmp_path / "p", create=True) as project:
        project.import_files(tmp_path / "c", lang="tr")
        assert project.import_files(write("b.txt", TURKISH), lang="tr")["documents"] == 0
        assert len(search(project._project, Query(connective="çünkü"))) == 1
        project.export(tmp_path / "out", format="pdtb")
    for part in ("raw", "ann"):
        assert tree(tmp_path / "out" / part / "train") == tree(tmp_path / "c" / part)


def test_decomposed_letters_are_tagged_and_linked_like_composed_ones(encoder, write, tmp_path):
    english = "On the first day it rained because it was winter. For example, Çağla got wet. So we went back."
    found = []
    for form in ("NFC", "NFD"):
        with discotool.Project(tmp_path / form, create=True) as project:
            files = write("a.en", english), write("a.tr", normalize(form, TURKISH))
            project.import_files(*files, lang="en,tr", force=True)
            project.suggest()
            proposals = [one for row in project.queue()["rows"] for one in row["sides"][1]["proposals"]]
            project.export(tmp_path / f"{form}.links", format="links")
        tags = [(normalize("NFC", one["text"]), one["sense"], one["confidence"]) for one in proposals]
        found.append((tags, (tmp_path / f"{form}.links").read_text()))
    assert found[0] == found[1] and "çünkü" in [text for text, _, _ in found[0][0]]


@pytest.mark.parametrize("content", ['He said: "Go. We went.', srt('He said: "Go. We', "went.")])
def test_a_stored_talk_keeps_its_breaks_until_it_is_cut_anew(ask, write, tmp_path, content):
    with discotool.Project(tmp_path / "p.discotool", create=True) as project:
        project.import_files(write("a.txt", content), lang="en")
        fresh = stored_in(project).documents
        fuse(project, 1)
        project.import_files(tmp_path / "a.txt", lang="en")
        assert project.stats()["sentences"] == 1
    assert ask("documents", "p.discotool", "a", "--cut-anew")["documents"][0]["sentences"] == 2
    with discotool.Project(tmp_path / "p.discotool") as project:
        assert stored_in(project).sentences == ['He said: "Go.', "We went."]
        assert stored_in(project).documents[0]["cues"] == fresh[0]["cues"]
        assert (len(project.queue()["rows"]), project.check()["damage"]) == (2, [])
        assert project.undo()["step"] == "Cut a anew" and project.stats()["sentences"] == 1


def test_cutting_anew_spares_work_and_the_lines_of_parallel_text(ask, write):
    write("c/raw/a.txt", "It snowed. So we left.")
    write("c/ann/a.txt", record("Explicit", "11..13", RESULT))
    ask("import", "p.discotool", "c", "--lang", "en")
    ask("import", "p.discotool", write("b.tsv", "Yes. Go.\tEvet, git.\nand so\tve\n"), "--lang", "en,tr")
    report = ask("documents", "p.discotool", 1, 2, 3, "--cut-anew")
    assert [one["sentences"] for one in report["documents"]] == [2, 2, 2]
    assert report["warnings"] == ["a has work on it, or is handed out, and keeps its breaks."]
