"""The quick retrain, with the real default encoder."""

from contextlib import closing

import pytest
from helpers import all_pairs, lesson, mark_of, pair_of, sample, shown, tok

from discotool.project import curating
from discotool.project.opening import open_project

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
