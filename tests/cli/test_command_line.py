import subprocess
import sys

import pytest
from helpers import sample

import discotool


def test_the_public_api_is_what_was_promised():
    assert discotool.__all__ == ["DiscotoolError", "Project", "score", "tag"]
    public = {name for name in vars(discotool.Project) if not name.startswith("_")}
    assert public == {
        "agreement",
        "back_up",
        "check",
        "validate",
        "close",
        "hand_out",
        "assign",
        "progress",
        "finish",
        "withdraw",
        "agreement_with_model",
        "merge",
        "feedback",
        "guidelines",
        "export",
        "fine_tune",
        "queue",
        "quality",
        "lexicon",
        "documents",
        "split",
        "undo",
        "redo",
        "import_files",
        "pair",
        "scheme",
        "search",
        "stats",
        "suggest",
        "train",
    }


@pytest.mark.parametrize(
    "arguments", [["import", "p"], ["frobnicate"], ["export", "p", "o", "--dialect", "1999"]]
)
def test_wrong_usage_exits_with_2(run, arguments):
    with pytest.raises(SystemExit) as stop:
        run(*arguments)
    assert stop.value.code == 2


@pytest.mark.slow
def test_a_failure_is_one_paragraph_without_a_traceback(tmp_path):
    command = [sys.executable, "-m", "discotool", "import", "p.discotool", sample("en"), "--lang", "english"]
    done = subprocess.run(command, capture_output=True, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert b"is not a language code" in done.stderr


def test_stats_has_the_promised_keys(ask):
    ask("import", "p.discotool", sample("en"), sample("zh"), "--lang", "en,zh-CN")
    stats = ask("stats", "p.discotool")
    assert [stats[key] for key in ("documents", "sentences", "pairs", "relations", "suggestions")] == [
        2,
        80,
        40,
        0,
        0,
    ]
    assert (stats["types"], stats["senses"], len(stats["flags"])) == ({}, {}, 8)
    assert ask("export", "p.discotool", "out", "--lang", "zho", "--subset", "suggested")["sentences"] == 40


def test_the_window_does_not_import_the_models():
    program = "import sys, discotool.cli, discotool.gui.shell.application; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert {"torch", "transformers", "simalign", "alembic"}.isdisjoint(loaded.split())


def test_without_a_network_the_other_encoder_is_offered(run, ask, no_network):
    ask("import", "p.discotool", sample("en"), "--lang", "en")
    outcome = run("suggest", "p.discotool")
    assert outcome.status == 1
    assert all(part in outcome.err for part in ("LaBSE (1.9 GB)", "--encoder mbert", "--encoder FOLDER"))
    assert "--encoder labse" in run("suggest", "p.discotool", "--encoder", "mbert").err
    assert ask("stats", "p.discotool")["sentences"] == 40


def test_a_folder_without_an_encoder_is_refused(run, ask, tmp_path):
    ask("import", "p.discotool", sample("en"), "--lang", "en")
    assert "lacks config.json" in run("suggest", "p.discotool", "--encoder", tmp_path).err
