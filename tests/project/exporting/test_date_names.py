"""A release's table keeps the names of its documents when `datasets` loads it."""

import json
from pathlib import Path

import pytest
from helpers import tok
from huggingface_hub import DatasetCard


@pytest.mark.parametrize(
    ("names", "kind", "written"),
    [
        (["talk", "123"], "string", ["talk", "123"]),
        (["2024-03-01", "talk", "123"], "json", ["2024-03-01", "talk", '"123"']),
    ],
)
def test_names_are_declared_as_json_only_beside_a_date(ask, write, names, kind, written):
    content = "".join(tok(f"*So text {number}", name=name) for number, name in enumerate(names))
    ask("import", "p", write("a.conllu", content), "--lang", "en")
    ask("export", "p", "out", "--format", "release")
    features = DatasetCard.load("out/README.md").data["dataset_info"][0]["features"]
    assert features[0] == {"name": "document", "dtype": kind}
    rows = Path("out/data/en/train.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(row)["document"] for row in rows] == written
