"""Which spellings are one word, for search, the lexicon, rules, groups, the lists and statistics."""

from collections import Counter
from contextlib import closing
from unicodedata import normalize

import pytest
from helpers import (
    CONTRAST,
    REASON,
    RESULT,
    Script,
    all_pairs,
    pair_of,
    parallel_project,
    query,
    released,
    shown,
    span_in,
    talk_of,
    tok,
)

import discotool
from discotool.corpus.relations import tallies
from discotool.corpus.relations.concordance import Line, Query
from discotool.corpus.relations.connective_lists import induced_entries
from discotool.corpus.relations.habits import bare, layout_of
from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.team.layers import GOLD
from discotool.corpus.team.matching import core
from discotool.project import history
from discotool.project.file.opening import creating, open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.lexicon import editing, usage
from discotool.project.pairs import connective_lists, curating
from discotool.project.pairs.grouping import GroupedReview
from discotool.project.search import searching
from discotool.project.statistics.surveying import survey
from discotool.project.talks import recutting

TEXTS = {
    "hi": "वह किसान है कि नहीं, परंतु घर पर है क्योंकि पानी की कमी है।",
    "ta": "அவன் வந்தான் ஆனால் அவனை காணோம்.",
    "th": "เขากินน้ำ และ\u200bกลับ",
    "km": "ខ្ញុំ ញុំ",
    "my": "သည္ကို",
    "ml": "അവന്\u200d അവന് അവൻ",
    "ar": "ثُمَّ جاء. ثم نام. ثـــم قام. إذا شاء اذا أراد على علي \ufee3\ufee6 من سأل سؤل",
    "fa": "يكي رفت و یکی ماند و یکى می\u200cرود یا میرود",
    "ps": "سړی راغی او سړي ویل چې ويل",
    "he": 'אֲבָל הוא בא\u200f אבל\u200f ע״י ע"י',
    "el": "ΟΜΩΣ ήρθε. Όμως η Άννα ή ο Νίκος.",
    "hy": "Նա և ես ԵՎ դու ինչո՞ւ",
    "fr": "Puisqu’il pleut, puisqu'elle rit, puisquʼon part, cepen\u00addant à a",
    "de": "Außerdem kam er. AUSSERDEM schon schön, " + normalize("NFD", "schön") + " ﬂach",
    "vi": "mà ma má " + normalize("NFD", "mà"),
    "cs": "byt být však",
    "tr": "Yani yanı sıra Işık ışık İşte Instagram on ön",
    "ro": "şi și si",
    "ru": "пото́м потом мой мои",
    "ko": "비가 오지만 간다 " + normalize("NFD", "하지만"),
}
FOUND = [
    ("hi", "कि", ["कि"]),
    ("hi", "पर", ["पर"]),
    ("hi", "क", []),
    ("hi", "क्यों*", ["क्योंकि"]),
    ("hi", "*ंतु", ["परंतु"]),
    ("hi", "*ि", ["कि", "क्योंकि"]),
    ("th", "*ิน", []),
    ("ta", "அவன", []),
    ("ta", "அவன*", ["அவன்", "அவனை"]),
    ("th", "ก", ["ก"]),
    ("th", "น้", []),
    ("th", "และกลับ", ["และ\u200bกลับ"]),
    ("km", "ញុំ", ["ញុំ"]),
    ("my", "ကို", ["ကို"]),
    ("ml", "അവൻ", ["അവന്\u200d", "അവൻ"]),
    ("ar", "ثم", ["ثُمَّ", "ثم", "ثـــم"]),
    ("ar", "ثُمَّ نام", ["ثم نام"]),
    ("ar", "إذا", ["إذا", "اذا"]),
    ("ar", "على", ["على"]),
    ("ar", "من", ["\ufee3\ufee6", "من"]),
    ("ar", "سول", []),
    ("ar", "\u064f", []),
    ("ar", "*\u200f", []),
    ("fa", "یکی", ["يكي", "یکی", "یکى"]),
    ("fa", "میرود", ["می\u200cرود", "میرود"]),
    ("ps", "سړی", ["سړی"]),
    ("ps", "ویل", ["ویل", "ويل"]),
    ("he", "\u200fאבל", ["אֲבָל", "אבל"]),
    ("he", 'ע"י', ["ע״י", 'ע"י']),
    ("el", "όμως", ["ΟΜΩΣ", "Όμως"]),
    ("el", "ή", ["ή"]),
    ("el", "ή*θε", ["ήρθε"]),
    ("hy", "և", ["և", "ԵՎ"]),
    ("hy", "ինչու", ["ինչո՞ւ"]),
    ("fr", "puisqu'", ["Puisqu’", "puisqu'", "puisquʼ"]),
    ("fr", "cependant", ["cepen\u00addant"]),
    ("fr", "a", ["a"]),
    ("de", "außerdem", ["Außerdem", "AUSSERDEM"]),
    ("de", "schön", ["schön", normalize("NFD", "schön")]),
    ("de", "flach", ["ﬂach"]),
    ("vi", "mà", ["mà", normalize("NFD", "mà")]),
    ("vi", "ma", ["ma"]),
    ("cs", "byt", ["byt"]),
    ("tr", "yani", ["Yani"]),
    ("tr", "ışık", ["Işık", "ışık"]),
    ("tr", "instagram", ["Instagram"]),
    ("tr", "on", ["on"]),
    ("ro", "și", ["şi", "și"]),
    ("ru", "потом", ["пото́м", "потом"]),
    ("ru", "мои", ["мои"]),
    ("ko", "*지만", ["오지만", normalize("NFD", "하지만")]),
]


def add(db, folder, language, name, content, **options):
    path = folder / name
    path.write_text(content, encoding="utf-8")
    import_paths(db, ImportRequest(paths=[path], languages=[language], force=True, **options))


def found(db, **fields):
    return [result.line.parts[1] for result in searching.results(db, searching.search(db, Query(**fields)))]


@pytest.fixture(scope="module")
def many_scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    with creating(folder / "p.discotool") as db:
        for language, text in TEXTS.items():
            add(db, folder, language, f"{language}.txt", text, tokenized=True)
        yield db


@pytest.fixture
def db(tmp_path):
    with creating(tmp_path / "p.discotool") as project:
        yield project


@pytest.mark.parametrize(("language", "typed", "expected"), FOUND)
def test_search_finds_the_same_word_and_no_other(many_scripts, language, typed, expected):
    assert found(many_scripts, text=typed, language=language) == expected


def test_a_line_is_not_cut_inside_a_letter():
    text = "कि" * 200 + " पर " + "कि" * 200
    line = Line.cut("hi", text, (0, len(text)), ((401, 403),))
    assert line.parts[1] == "पर"
    assert set(line.text.replace("कि", "").split()) == {"पर"}


def test_a_vowel_sign_is_part_of_its_word_in_habits_and_agreement():
    text = "पानी गिरा, क्योंकि हवा चली।"
    assert text[slice(*bare((0, 10), text, ()))] == "पानी गिरा"
    assert layout_of(((11, 18),), ((0, 9), (19, 26)), text, "hi").first_word == "पानी"
    assert core(((11, 19),), text) == ((11, 18),)


def test_an_inserted_connective_is_known_in_any_spelling():
    assert Insertions([REASON], {("لأن", REASON): 1}).usual_sense("لانّ") == REASON


@pytest.mark.parametrize(
    ("language", "rare", "usual", "other"),
    [
        ("fa", "بلكه", "بلکه", "بله"),
        ("fr", "C’est-à-dire", "c'est-à-dire", "cest-à-dire"),
        ("el", "ΟΜΩΣ", "όμως", "ίσως"),
        ("he", "לָכֵן\u200f", "לכן", "כן"),
        ("tr", "YANI", "yanı", "yani"),
        ("ps", "ليکن", "لیکن", "لیکنی"),
    ],
)
def test_two_spellings_are_one_connective(db, tmp_path, language, rare, usual, other):
    sentences = (f"{n} *{word} x" for n, word in enumerate([rare, usual, usual, other]))
    add(db, tmp_path, language, "a.conllu", tok(*sentences))
    listed = {row.entry.text: row.labelled for row in usage.connectives(db, language) if row.labelled}
    assert listed == {usual: 3, other: 1}
    assert found(db, connective=rare) == [rare, usual, usual]
    assert [row[:2] for row in tallies.connectives(survey(db).annotated(GOLD)).rows] == [
        [usual, 3],
        [other, 1],
    ]
    assert usage.precedents(db, language, rare).senses.total() == 3
    editing.set_rule(db, language, rare, never=True)
    assert [usage.head(db, language, words).never for words in (usual, other)] == [True, False]
    editing.set_rule(db, language, usual)
    assert query(db.path, "SELECT * FROM lexicon") == []


def test_groups_rules_and_lexicon_files_take_every_spelling(tmp_path, write):
    script = Script(dict.fromkeys(["لكن", "لَكِنْ"], CONTRAST), {"but": "لكن لَكِنْ"})
    source = "a but b\nc but d\ne but f\ng h"
    target = "جاء لَكِنْ نام\nقام لكن جلس\nأكل لكن شرب\nذهب ايضاً"
    with parallel_project(tmp_path, source, target, script, ("en", "ar"), force=True) as db:
        assert [(group.texts, size) for group, size in GroupedReview(db).groups()] == [(("but", "لكن"), 3)]
        editing.set_rule(db, "ar", "لكنّ", never=True)
        editing.read_file(db, "ar", write("a.xml", '<dimlex><entry word="أيضًا"/></dimlex>'))
        assert [match[1] for pair in all_pairs(db) for match in shown(pair) if match[1]] == ["ايضاً"]


def test_a_list_of_connectives_counts_the_spellings_together():
    entries = induced_entries("fa", Counter(), Counter({"ولي": 1, "ولی": 1, "شاید": 1}))
    assert entries == ["ولي"]


def test_words_are_found_beside_a_label_and_after_a_correction(db, tmp_path):
    add(db, tmp_path, "ar", "a.conllu", tok("جَاءَ زَيْدٌ *ثُمَّ نَامَ", "قام *ثم جلس"))
    assert found(db, connective="ثم", text="نام") == ["ثُمَّ"]
    assert found(db, connective="ثم", text="قام") == ["ثم"]
    talk = talk_of(db)
    recutting.correct(db, talk, span_in(talk, "جَاءَ")[0], "أَتَى الآنَ")
    assert found(db, text="ثم") == ["ثُمَّ", "ثم"]
    history.undo(db)
    assert found(db, text="جاء") == ["جَاءَ"]


def test_suggestions_are_found_at_their_words_after_a_correction_before_them(tmp_path):
    with parallel_project(
        tmp_path, "It is far.\nFar but good.", "Uzak.\nİyi.", Script({"but": CONTRAST})
    ) as db:
        talk = talk_of(db)
        recutting.correct(db, talk, span_in(talk, "far")[0], "distant")
        assert found(db, connective="but") == ["but"]
        history.undo(db)
        assert found(db, connective="but") == ["but"]


def test_a_label_on_a_part_of_a_word_is_found_and_listed(ask, write):
    write("c/raw/01/a.txt", "جاء زيد فَنام في فراشه.")
    write("c/ann/01/a.txt", f"Explicit|8..10|||||||{REASON}||||||0..7||||||10..22||||||||||||DEFAULT|\n")
    ask("import", "p.discotool", "c", "--lang", "ar")
    for options in (["ف"], ["--connective", "فـ"]):
        assert [hit["span"] for hit in ask("search", "p.discotool", *options)["hits"]] == [[[8, 10]]]
    assert [(row["text"], row["labelled"]) for row in ask("lexicon", "p.discotool")["connectives"]] == [
        ("فَ", 1)
    ]


def test_the_command_has_the_filters_of_the_workspace(tmp_path, ask, run):
    script = Script({"but": CONTRAST, "ama": CONTRAST, "as": REASON}, {"but": "ama"})
    with parallel_project(
        tmp_path, "Far, but as good.\nAll but one.", "Uzak ama iyi.\nBiri hariç.", script
    ) as db:
        curating.accept_pair(db, pair_of(db, 1))
        name = searching.annotators(db)[0]

    def texts(*options):
        return [hit["text"] for hit in ask("search", "p.discotool", *options)["hits"]]

    first = ask("search", "p.discotool", "FAR, BUT")["hits"][0]
    assert [first[key] for key in ("document_id", "span", "text", "after")] == [
        1,
        [[0, 8]],
        "Far, but",
        " as good.",
    ]
    assert first["document"] == ask("documents", "p.discotool")["documents"][0]["name"]
    assert texts("--sense", "reason") == ["as"]
    assert texts("--sense", "Comparison", "--lang", "tur") == ["ama"]
    assert texts("--connective", "but", "--status", "unseen") == texts("--suggested") == ["but"]
    assert texts("good", "--type", "explicit", "--annotator", name.upper()) == ["but", "as"]
    assert "Uzak [ama] iyi." in run("search", "p.discotool", "ama").out
    for wrong in (["--sense", "Reson"], ["--type", "x"], ["--annotator", "Nobody"], ["--lang", "fr"]):
        assert run("search", "p.discotool", *wrong).status == 1
    with discotool.Project(tmp_path / "p.discotool") as project:
        assert project.search("but", status="reviewed") == ask(
            "search", "p.discotool", "but", "--status", "reviewed"
        )
        with pytest.raises(discotool.DiscotoolError, match="unseen"):
            project.search(status="new")


def test_the_command_says_where_it_stopped(ask, write, monkeypatch):
    monkeypatch.setattr(searching, "MOST_HITS", 2)
    ask("import", "p.discotool", write("a.txt", "It is so, so, so far."), "--lang", "en")
    report = ask("search", "p.discotool", "so")
    assert (len(report["hits"]), len(report["warnings"])) == (2, 1)


def test_a_released_project_keeps_its_rules_lists_and_history(tmp_path, ask):
    path = released(tmp_path, "format-4-spellings")
    assert ask("check", path)["ok"]
    assert [hit["text"] for hit in ask("search", path, "ولی")["hits"]] == ["ولي", "ولی"]
    with closing(open_project(path)) as db:
        assert usage.head(db, "fa", "لیکن").never
        assert usage.head(db, "fa", "زیرا").senses == (REASON, RESULT)
        assert usage.head(db, "tr", "ayrıca").never
        assert [usage.head(db, "tr", words).never for words in ("yanı", "yani")] == [True, False]
        assert "ayrıca" not in connective_lists.connective_list(db, "tr")
        editing.set_rule(db, "tr", "yani", sense="Contrast")
        steps = 0
        while usage.head(db, "fa", "ولی").has_rule:
            history.undo(db)
            steps += 1
        for _ in range(steps):
            history.undo(db, redo=True)
        assert usage.head(db, "fa", "لیکن").never


def test_two_stored_rules_for_one_word_are_reported_until_one_is_chosen(tmp_path, ask, write):
    path = released(tmp_path, "format-4-spellings")
    ask("lexicon", path, "--lang", "fa", "--read", write("a.xml", '<dimlex><entry word="ولی"/></dimlex>'))
    report = ask("lexicon", path, "--lang", "fa")
    (row,) = (row for row in report["connectives"] if row["text"] in ("ولي", "ولی"))
    assert (row["never"], row["default_sense"]) == (False, CONTRAST)
    (warning,) = report["warnings"]
    assert all(part in warning for part in ("ولی", "never", "Contrast"))
    assert ask("lexicon", path, "--lang", "fa", "--default", "ولی", "Contrast")["changed"] == 1
    assert ask("lexicon", path, "--lang", "fa")["warnings"] == []
    ask("undo", path)
    assert ask("lexicon", path, "--lang", "fa")["warnings"] == [warning]
