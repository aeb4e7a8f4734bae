"""Experiments, with the real default encoder."""

import csv

import pytest
from helpers import REASON, RESULT, lesson, record, sample, tiny_bert, tok

from discotool.corpus.training.results import sense_figures

pytestmark = pytest.mark.usefixtures("encoder")

RUN = "experiment", "p.discotool", "--lang"


@pytest.fixture
def gold(ask, write):
    ask("import", "p.discotool", write("a_train.conllu", lesson(size=40)), "--lang", "en")
    test = lesson(verbs=("read", "swam")) + tok(
        "Anna sang *blick the others stayed .", "A blick is a bird .", name="e"
    )
    ask("import", "p.discotool", write("a_test.conllu", test), "--lang", "en")


def test_a_table_of_shares_and_seeds_in_every_format(ask, gold, tmp_path):
    result = ask(*RUN, "en", "--shares", "50,100", "--seeds", 2, "-o", "t.csv", "-o", "t.md", "-o", "t.tex")
    baseline, half, whole = result["rows"]
    assert (baseline["train"], baseline["recall"], baseline["precision"] < 1) == ("Word list", 1, True)
    # One of the 40 is in the test set too.
    assert (half["sentences"], whole["sentences"]) == (20, 39)
    assert "1 training sentence went unused" in result["caption"]
    assert whole["recall"] > 0.9 and whole["f_score_sd"] is not None
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        assert float(list(csv.DictReader(file))[2]["f_score"]) == whole["f_score"]
    assert f"{whole['f_score'] * 100:.1f} ± " in (tmp_path / "t.md").read_text(encoding="utf-8")
    assert all(part in (tmp_path / "t.tex").read_text() for part in (r"\toprule", r"50\%", r"$\pm$"))


def test_a_fine_tuned_model_can_take_the_heads_place(ask, gold, tmp_path):
    result = ask(*RUN, "en", "--seeds", 1, "--base", tiny_bert(tmp_path / "tiny"))
    assert result["rows"][1]["recall"] > 0.9


def test_synthetic_mixes_leave_out_the_translations_of_test_sentences(ask, write):
    turkish = sample("tr").read_text(encoding="utf-8").splitlines()
    ask("import", "p.discotool", sample("en"), sample("tr"), "--lang", "en,tr")
    ask(
        "import",
        "p.discotool",
        write("a_test.conllu", tok("*Ama olmadı .", "*Çünkü yağmur yağdı .")),
        "--lang",
        "tr",
    )
    ask("suggest", "p.discotool")
    before = ask(*RUN, "tr", "--train", "ag,pj,ag+pj", "--seeds", 1)["rows"]
    assert sum(row["sentences"] for row in before[1:-1]) == before[-1]["sentences"] > 5

    # The same English, with another translation that is in the test split.
    other = [f"Başka çeviri {number} ama aynı cümle ." for number in range(len(turkish))]
    # In another order, the same sentences are another text.
    english = write(
        "en.txt", "\n".join([*sample("en").read_text(encoding="utf-8").splitlines()[::-1], "One more."])
    )
    ask(
        "import",
        "p.discotool",
        write("b_test.conllu", tok(*(s.replace("ama", "*ama") for s in other))),
        "--lang",
        "tr",
    )
    ask(
        "import",
        "p.discotool",
        english,
        write("tr.txt", "\n".join([*other, "Bir daha."])),
        "--lang",
        "en,tr",
        "--split",
        "test",
    )
    after = ask(*RUN, "tr", "--train", "ag", "--seeds", 1)
    assert [row["train"] for row in after["rows"]] == ["Word list"]
    assert "went unused" in after["caption"]


def test_senses_are_trained_on_one_corpus_and_tested_on_another(ask, run, write):
    for folder, language, subject in (("one/train", "en", "Anna"), ("two/test", "de", "Boris")):
        text, records = "", []
        for number in range(12):
            word, sense = (("so", RESULT), ("but", "Comparison.Contrast"))[number % 2]
            first = len(text)
            text += f"{subject} sang {number} songs "
            records.append(record("Explicit", f"{len(text)}..{len(text) + len(word)}", sense))
            text += f"{word} {subject} left. "
            arguments = f"{first}..{len(text) - 2}", f"{len(text)}..{len(text) + len(subject) + 10}"
            records.append(record("Implicit", "", REASON, *arguments))
            text += f"{subject} was tired.\n"
        write(f"{folder}/raw/a.txt", text)
        write(f"{folder}/ann/a.txt", "\n".join(records))
        ask("import", "p.discotool", folder, "--lang", language)
    rows = ask(*RUN, "de", "--senses", "--train", "en:one", "--seeds", 1)["rows"]
    assert [(row["type"], row["relations"], row["accuracy2"]) for row in rows] == [
        ("Explicit", 12, 0.5),
        ("Implicit", 12, 1),
        ("Explicit", 12, 1),
        ("Implicit", 12, 1),
    ]
    assert (
        "no reviewed relations with senses for en:two" in run(*RUN, "de", "--senses", "--train", "en:two").err
    )


def test_macro_f1_by_hand():
    cases = [(["A.x"], "A.x"), (["A.x"], "B.y"), (["B.y", "A.x"], "A.x"), (["B.y"], "B.y"), (["B"], "B.z")]
    assert sense_figures(cases, 2) == pytest.approx((3 / 4, (4 / 5 + 2 / 3) / 2))
    assert sense_figures(cases, 1) == pytest.approx((4 / 5, 4 / 5))


def test_wrong_requests_are_refused_before_any_training(run, gold):
    assert "“silver” is not one of gold" in run(*RUN, "en", "--train", "gold+silver").err
    assert "none of these" in run(*RUN, "en", "-o", "t.pdf").err
    assert "needs parallel text" in run(*RUN, "en", "--train", "ag").err
