"""The order of the JSON lines, and what the command line says before an export deletes files."""

import json
import sys
from pathlib import Path

from helpers import WHO, tok

from discotool.formats import swapping


def test_the_json_lines_have_inserted_sentences_in_their_place(ask, write):
    lines = [f"{who} sang a long song about the sea." for who in WHO]
    ask("import", "p.discotool", write("a.txt", "\n".join(lines[:3] + lines[4:])), "--lang", "en")
    ask("import", "p.discotool", write("a.txt", "\n".join(lines)), "--lang", "en")
    ask("export", "p.discotool", "p.jsonl", "--format", "jsonl")
    document = json.loads(Path("p.jsonl").read_bytes().splitlines()[1])
    assert [document["text"][row["start"] : row["end"]] for row in document["sentences"]] == lines


def test_files_are_named_before_they_are_deleted(ask, run, write, monkeypatch):
    ask("import", "p.discotool", write("a.conllu", tok("It rained *so we left")), "--lang", "en")
    old = ask("export", "p.discotool", "out")["files"]
    ask("documents", "p.discotool", 1, "--split", "dev")
    swap = swapping.swap

    def announced_swap(*arguments):
        print("SWAP", file=sys.stderr)
        swap(*arguments)

    monkeypatch.setattr(swapping, "swap", announced_swap)
    outcome = run("export", "p.discotool", "out", "--overwrite", "--json")
    assert all(name in outcome.err.partition("SWAP")[0] for name in old)
    assert json.loads(outcome.out)["removed"] == sorted(old)
