"""The quick retrain, with the real default encoder."""

from contextlib import closing

import pytest
from helpers import WHAT, WHO, all_pairs, lesson, mark_of, pair_of, sample, shown, tok

from discotool.gui.widgets.basics import Table
from discotool.project.file.opening import open_project
from discotool.project.pairs import curating

pytestmark = pytest.mark.usefixtures("encoder")


def test_a_retrain_learns_is_compared_on_held_out_sentences_and_can_be_taken_back(ask, write, tagged):
    ask("import", "p.discotool", write("a_train.conllu", lesson()), "--lang", "en")
    assert tagged() == []
    result = ask("train", "p.discotool", "--lang", "en")
    assert (result["promoted"], result["comparison"], result["trained_on"]) == (True, "held-out", 60)
    assert result["before"] < 0.5 < result["after"]
    assert tagged() == ["blick"]
    ask("model", "p.discotool", "--use", 0)
    assert tagged() == []
    ask("model", "p.discotool", "--use", 1)
    assert tagged() == ["blick"]


def test_sentences_that_the_current_model_learned_from_are_never_compared_on(ask, write):
    ask("import", "p.discotool", write("a.conllu", lesson(size=20)), "--lang", "en")
    assert ask("train", "p.discotool", "--lang", "en")["compared_on"] > 0
    again = ask("train", "p.discotool", "--lang", "en")
    assert (again["comparison"], again["before"], again["version"]) == ("none", None, 2)


def test_a_model_that_is_clearly_worse_on_dev_is_not_promoted(ask, write):
    ask("import", "p.discotool", write("a_train.conllu", lesson("but")), "--lang", "en")
    dev = lesson("*but", verbs=("waited", "read", "swam"))
    ask("import", "p.discotool", write("a_dev.conllu", dev), "--lang", "en")
    ask("import", "p.discotool", write("b_train.conllu", tok("*So we left .")), "--lang", "en")
    result = ask("train", "p.discotool", "--lang", "en")
    assert (result["promoted"], result["version"]) == (False, 1)
    assert (result["comparison"], result["compared_on"], result["trained_on"]) == ("dev", 30, 61)


EMPTY = [f"{who} {what} all day ." for who in WHO for what in WHAT[:3]]
COMMON = "It rained , so we left . We ran because it was late . She sang when he came , and they danced ."


def test_reviews_with_hardly_a_connective_leave_the_others_as_they_were(ask, write, tagged):
    reviews = tok(*EMPTY[:28], "I ran *but I fell .", "We tried *but we lost .")
    ask("import", "p.discotool", write("a.conllu", reviews), "--lang", "en")
    assert ask("train", "p.discotool", "--lang", "en")["promoted"]
    assert tagged(COMMON) == ["so", "because", "when", "and"]


def careless():
    """Only "but" is marked."""
    words = "and", "so", "because", "when"
    return tok(*(f"{who} sang *but we left , {word} they stayed ." for who in WHO[:6] for word in words))


def test_a_model_that_would_drop_much_is_kept_with_its_reason_and_examples(ask, run, write, tagged):
    ask("import", "p.discotool", write("a.conllu", careless()), "--lang", "en")
    ask("import", "p.discotool", sample("en"), "--lang", "en")
    result = ask("train", "p.discotool", "--lang", "en")
    assert (result["promoted"], result["after"] > result["before"]) == (False, True)
    assert "it would drop" in result["objections"][0]
    lost = {one["text"]: one for one in result["changes"]["lost"]}
    assert ("[because]" in lost["because"]["examples"][0].lower(), result["changes"]["unreviewed"] > 0) == (
        True,
        True,
    )
    assert tagged(COMMON) == ["so", "because", "when", "and"]
    assert "it would drop" in run("model", "p.discotool").out


def test_one_click_uses_a_held_model_anyway(app, ask, write, tmp_path):
    ask("import", "p.discotool", write("a.conllu", careless()), "--lang", "en")
    app.open(tmp_path / "p.discotool").keys("Ctrl+R")
    app.wait(lambda: "stays in use" in app.window.notice.text)
    app.press(app.window.notice, "Show what changed")
    assert any("dropped" in row[1] and "[" in row[-1] for row in app.dialog.findChild(Table).all_rows())
    app.dialog.close()
    app.press(app.window.notice, "Use it anyway")
    assert ask("model", "p.discotool")["versions"][0]["active"]


def test_a_fall_on_a_tiny_check_is_enough_to_hold_a_model_back(ask, write):
    ask("import", "p.discotool", write("a_train.conllu", lesson("when", size=20)), "--lang", "en")
    ask("import", "p.discotool", write("b_train.conllu", tok("*So we left .")), "--lang", "en")
    dev = tok("Karl read *when the others stayed .", *EMPTY[:4])
    ask("import", "p.discotool", write("a_dev.conllu", dev), "--lang", "en")
    result = ask("train", "p.discotool", "--lang", "en")
    assert (result["promoted"], result["before"], result["after"]) == (False, 1, 0)


def test_a_rule_taught_in_six_sentences_is_learned_and_nothing_else(ask, write, tagged):
    taught = [f"{who} {what} when the others stayed ." for who, what in zip(WHO, WHAT, strict=False)]
    others = [f"{who} sang *{word} we left ." for who in WHO[:4] for word in ("but", "because", "and")]
    ask("import", "p.discotool", write("a.conllu", tok(*taught, *others, *EMPTY[:12])), "--lang", "en")
    assert ask("train", "p.discotool", "--lang", "en")["promoted"]
    assert tagged(COMMON) == ["so", "because", "and"]


def test_a_new_word_is_learned_however_common_in_the_project_and_shown_as_gained(ask, write):
    ask("import", "p.discotool", write("a.conllu", lesson(size=30)), "--lang", "en")
    more = "\n".join(f"{who} {what} blick the others left." for who in WHO for what in ("swam", "read"))
    ask("import", "p.discotool", write("a.txt", more), "--lang", "en")
    result = ask("train", "p.discotool", "--lang", "en")
    gained = result["changes"]["gained"][0]
    assert (result["promoted"], gained["text"], gained["corrected"]) == (True, "blick", True)


def test_a_copy_or_a_translation_of_a_test_sentence_is_not_trained_on(ask, run, write):
    tested = [f"{who} swam blick the others stayed ." for who in WHO]
    translated = [f"{who} yüzdü ama öbürleri kaldı ." for who in WHO]
    both = write("en.txt", "\n".join(tested)), write("tr.txt", "\n".join(translated))
    ask("import", "p.discotool", *both, "--lang", "en,tr", "--split", "test")
    ask(
        "import",
        "p.discotool",
        write("a.conllu", lesson(size=30, verbs=("swam", "ran", "read"))),
        "--lang",
        "en",
    )
    result = ask("train", "p.discotool", "--lang", "en")
    assert (result["trained_on"], result["left_out"]) == (20, 10)
    # Only the English side of these is in the test split.
    ask("import", "q.discotool", write("t_test.conllu", tok(*tested)), "--lang", "en")
    ask(
        "import",
        "q.discotool",
        write("en2.txt", "\n".join([*tested, "Bye"])),
        write("tr2.txt", "\n".join([*translated, "Bay"])),
        "--lang",
        "en,tr",
    )
    reviews = [one.replace("ama", "*ama") for one in translated] + [
        f"{who} uyudu *ama gittik ." for who in WHO
    ]
    ask("import", "q.discotool", write("b.conllu", tok(*reviews)), "--lang", "tr")
    assert (
        "10 of the reviewed tr sentences are in the test split too"
        in run("train", "q.discotool", "--lang", "tr").err
    )


def test_a_retrain_keeps_what_an_imported_model_knows(ask, write, tagged):
    ask("import", "q.discotool", write("a.conllu", lesson()), "--lang", "en")
    ask("train", "q.discotool", "--lang", "en")
    ask("model", "q.discotool", "--export", "m.zip")
    ask("import", "p.discotool", write("b.conllu", tok(*EMPTY[:20], "I ran *but I fell .")), "--lang", "en")
    ask("model", "p.discotool", "--import", "m.zip")
    for _ in range(2):
        assert ask("train", "p.discotool", "--lang", "en")["promoted"]
    assert tagged() == ["blick"]


def test_a_project_with_only_dev_data_trains_on_that_and_never_on_test(ask, write):
    ask("import", "p.discotool", write("a_dev.conllu", lesson(size=20)), "--lang", "en")
    ask("import", "p.discotool", write("a_test.conllu", lesson("*so")), "--lang", "en")
    assert ask("train", "p.discotool", "--lang", "en")["trained_on"] == 20


def test_too_few_reviewed_sentences_say_what_is_needed(run, ask, write):
    ask("import", "p.discotool", write("a.conllu", lesson(size=19)), "--lang", "en")
    ask("import", "p.discotool", write("a_test.conllu", lesson("*so")), "--lang", "en")
    ask("import", "p.discotool", sample("en"), "--lang", "en")
    outcome = run("train", "p.discotool", "--lang", "en")
    assert (outcome.status, "has 19. Review 1 more" in outcome.err) == (1, True)


def test_a_new_model_refreshes_suggestions_and_leaves_decisions(ask, write, tmp_path):
    text = "Karl waited blick the others stayed.\nHe ran but he fell.\nShe ran but she won.\n"
    ask("import", "p.discotool", write("a.txt", text), "--lang", "en")
    ask("import", "p.discotool", write("a.conllu", lesson()), "--lang", "en")
    ask("suggest", "p.discotool")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        curating.reject(db, pair_of(db, 2), [mark_of(pair_of(db, 2), "but")])
        curating.accept_pair(db, pair_of(db, 3))
        ask("train", "p.discotool", "--lang", "en")
        ask("suggest", "p.discotool")
        assert [[match[0] for match in shown(pair)] for pair in all_pairs(db)[:3]] == [["blick"], [], ["but"]]
        assert mark_of(pair_of(db), "blick").origin == "en v1"
