"""Thorough training, on a tiny random BERT, and what can be done with versions."""

import zipfile
from contextlib import closing

import pytest
from helpers import lesson, record, tiny_bert

import discotool
from discotool.project.file.opening import open_project
from discotool.project.training import thorough

pytestmark = pytest.mark.usefixtures("encoder")

FULL = "train", "p.discotool", "--lang", "en", "--full"


@pytest.fixture
def base(ask, write, tmp_path):
    ask("import", "p.discotool", write("a_train.conllu", lesson()), "--lang", "en")
    return tiny_bert(tmp_path / "tiny")


def test_a_fine_tuned_tagger_that_forgot_the_rest_is_held_back_and_once_used_makes_the_suggestions(
    run, ask, base, tagged
):
    estimate = ask(*FULL, "--base", base, "--epochs", 20, "--estimate")
    assert (estimate["epochs"], estimate["seconds"] > 0) == (20, True)
    assert ask("model", "p.discotool")["versions"] == []
    result = ask(*FULL, "--base", base, "--epochs", 20)
    assert (result["promoted"], result["comparison"], result["before"] < 0.5 < result["after"]) == (
        False,
        "held-out",
        True,
    )
    assert result["trained_on"] + result["compared_on"] == 60
    assert ("it would drop" in result["objections"][0], tagged()) == (True, [])
    ask("model", "p.discotool", "--use", 1)
    assert tagged() == ["blick"]
    # Twice as long as this BERT can read at once.
    assert tagged("Anna sang blick the others stayed " * 40).count("blick") > 35


def test_a_stopped_training_resumes_to_the_same_weights(ask, run, base, tmp_path):
    def stop(stage, done, total):
        if stage == "Fine-tuning" and done > total * 0.6:
            raise KeyboardInterrupt

    steps = []
    with discotool.Project(tmp_path / "p.discotool") as project:
        with pytest.raises(KeyboardInterrupt):
            project.fine_tune("en", base=base, epochs=4, patience=4, progress=stop)
        assert "--resume" in run(*FULL, "--base", base, "--epochs", 5).err
        resumed = project.fine_tune(
            "en", base=base, epochs=4, patience=4, progress=lambda *at: steps.append(at)
        )
    done, total = next(step[1:] for step in steps if step[0] == "Fine-tuning")
    assert done >= total / 2
    ask("model", "p.discotool", "--use", 0)
    assert ask(*FULL, "--base", base, "--epochs", 4, "--patience", 4)["curve"] == list(
        map(list, resumed["curve"])
    )
    first, second = (path.read_bytes() for path in (tmp_path / "p.models").glob("*/model.safetensors"))
    assert first == second
    with closing(open_project(tmp_path / "p.discotool")) as db:
        assert thorough.unfinished(db) is None


def test_training_stops_early_and_a_worse_model_waits_to_be_promoted_by_hand(ask, write, tmp_path, tagged):
    ask("import", "p.discotool", write("a_train.conllu", lesson("but")), "--lang", "en")
    ask("import", "p.discotool", write("b_train.conllu", lesson(size=5)), "--lang", "en")
    ask(
        "import", "p.discotool", write("a_dev.conllu", lesson("*but", verbs=("read", "swam"))), "--lang", "en"
    )
    result = ask(*FULL, "--base", tiny_bert(tmp_path / "tiny"), "--epochs", 30, "--patience", 2)
    assert (result["promoted"], result["epochs"] < 10) == (False, True)
    assert tagged("Anna sang but the others stayed.") == ["but"]
    ask("model", "p.discotool", "--use", 1)
    assert tagged("Anna sang but the others stayed.") == []


def test_a_fine_tuned_model_that_only_equals_the_heads_does_not_replace_them(ask, write, tmp_path):
    ask("import", "p.discotool", write("a_train.conllu", lesson("*but")), "--lang", "en")
    result = ask(*FULL, "--base", tiny_bert(tmp_path / "tiny"), "--epochs", 20)
    assert (result["before"], result["after"], result["promoted"]) == (1, 1, False)
    assert "not shown to be better" in result["objections"][0]


def test_one_model_covers_two_languages_and_goes_with_its_last_version(run, ask, write, base, tmp_path):
    ask(
        "import",
        "p.discotool",
        write("b_train.conllu", lesson(verbs=("read", "swam", "ran"))),
        "--lang",
        "de",
    )
    result = ask("train", "p.discotool", "--lang", "en,de", "--full", "--base", base, "--epochs", 4)
    assert list(result["by_language"]) == ["en", "de"]
    ask("model", "p.discotool", "--lang", "de", "--use", 1)
    assert "in use" in run("model", "p.discotool", "--lang", "de", "--delete", 1).err
    for language, left in (("de", 1), ("en", 0)):
        ask("model", "p.discotool", "--lang", language, "--use", 0)
        ask("model", "p.discotool", "--lang", language, "--delete", 1)
        assert len(list((tmp_path / "p.models").glob("*/model.safetensors"))) == left
    assert ask("train", "p.discotool", "--lang", "en")["version"] == 2


def test_the_sense_classifier_trains_the_same_way(ask, write, tmp_path):
    text, records = "", []
    for number in range(40):
        word, sense = (("blick", "Temporal.Synchronous"), ("zorp", "Expansion.Disjunction"))[number % 2]
        text += f"Anna sang {number} "
        records.append(record("Explicit", f"{len(text)}..{len(text) + len(word)}", sense))
        text += f"{word} the others stayed.\n"
    write("talks/raw/a.txt", text)
    write("talks/ann/a.txt", "\n".join(records))
    ask("import", "p.discotool", "talks", "--lang", "en")
    result = ask(*FULL, "--senses", "--base", tiny_bert(tmp_path / "tiny"), "--epochs", 90, "--patience", 90)
    assert (result["senses_after"], result["senses_before"] < 0.8) == (1, True)
    assert "sure senses that you did not correct" in result["objections"][0]
    assert result["before"] == result["after"]


def test_a_model_travels_to_another_project(run, ask, write, base, tagged, tmp_path):
    ask(*FULL, "--base", base, "--epochs", 20)
    ask("model", "p.discotool", "--use", 1)
    ask("model", "p.discotool", "--export", "model.zip")
    (tmp_path / "p.models").rename(tmp_path / "elsewhere")
    assert (
        "is missing" in run("suggest", "p.discotool").err
        or "is missing" in run("model", "p.discotool", "--use", 1).err
    )
    (tmp_path / "p.discotool").unlink()
    ask("import", "p.discotool", write("b.txt", "Nothing yet."), "--lang", "en")
    assert ask("model", "p.discotool", "--import", "model.zip")["version"] == 1
    assert tagged() == ["blick"]

    with zipfile.ZipFile(tmp_path / "model.zip") as whole, zipfile.ZipFile(tmp_path / "cut.zip", "w") as cut:
        for name in whole.namelist():
            cut.writestr(name, whole.read(name)[: 99 if name.endswith("/head.safetensors") else None])
        cut.writestr("connectives/../../outside.json", "{}")
    for name in ("cut.zip", write("junk.zip", "junk")):
        assert "damaged" in run("model", "p.discotool", "--import", name).err
    assert len(ask("model", "p.discotool")["versions"]) == len(list((tmp_path / "p.models").iterdir())) == 1
    assert not list(tmp_path.rglob("outside.json"))


def test_a_fine_tuned_model_with_one_changed_bit_fails_the_check_and_is_not_exported(
    run, ask, base, tmp_path
):
    ask(*FULL, "--base", base, "--epochs", 1)
    assert ask("check", "p.discotool")["ok"]
    (weights,) = (tmp_path / "p.models").glob("*/model.safetensors")
    data = weights.read_bytes()
    weights.write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
    for command, *options in (
        ["check"],
        ["model", "--use", 1],
        ["model", "--version", 1, "--export", "m.zip"],
    ):
        outcome = run(command, "p.discotool", *options)
        assert (outcome.status, "en v1 is damaged" in outcome.err) == (1, True), outcome.err


def test_a_model_that_cannot_be_downloaded_is_named_and_multilingual_bert_offered(
    run, ask, write, encoder, request
):
    from discotool.models.encoder.catalog import locate

    folder = locate(encoder)
    request.getfixturevalue("no_network")
    ask("import", "p.discotool", write("a.conllu", lesson()), "--lang", "tr")
    outcome = run("train", "p.discotool", "--lang", "tr", "--full", "--encoder", folder)
    assert outcome.status == 1
    assert "dbmdz/bert-base-turkish-cased could not be downloaded" in outcome.err
    assert "--base google-bert/bert-base-multilingual-cased" in outcome.err
