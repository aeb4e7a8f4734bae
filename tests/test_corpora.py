"""On the published corpora, which are not part of this repository."""

import json

import pytest
from helpers import connectives, forms


@pytest.mark.parametrize("name", ["missed-and-spurious.tok", "wrong-edges.tok"])
def test_score_matches_the_official_scorer(ask, shared, name):
    wanted = json.loads((shared / "cases/scorer/expected.json").read_text())[name]
    result = ask(
        "score", shared / "corpora/disrpt/2025/eng.pdtb.tedm_dev.tok", shared / "cases/scorer" / name
    )
    assert {key: result[key] for key in wanted} == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("folder", "language", "explicit", "total"),
    [
        ("ted-cdb/dev", "zh", 350, 1000),
        ("ted-mdb/en/test", "en", 196, 450),
        ("ted-mdb/tr/dev", "tr", 107, 236),
    ],
)
def test_pdtb_folders_import_with_their_counts(ask, shared, folder, language, explicit, total):
    ask("import", "p.discotool", shared / "corpora" / folder, "--lang", language)
    stats = ask("stats", "p.discotool")
    assert (stats["types"]["Explicit"], stats["relations"]) == (explicit, total)


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("2023/eng.pdtb.tedm_dev.tok", "en"),
        ("2023/eng.pdtb.tedm_dev.conllu", "en"),
        ("2024/eng.pdtb.tedm_dev.conllu", "en"),
        ("2025/tur.pdtb.tedm_dev.tok", "tr"),
        ("2025/por.pdtb.tedm_dev.conllu", "pt"),
        ("2025/eng.pdtb.gum_dev.conllu", "en"),
    ],
)
def test_disrpt_files_keep_their_tokens_and_connectives(ask, shared, tmp_path, name, language):
    original = shared / "corpora/disrpt" / name
    warnings = ask("import", "p.discotool", original, "--lang", language)["warnings"]
    ask("export", "p.discotool", "out", "--dialect", name[:4])
    copy = next((tmp_path / "out").glob(f"*_dev{original.suffix}"))
    if warnings:
        assert all("is masked" in warning for warning in warnings)
        assert connectives(copy) == [text for text in connectives(original) if text.strip("_ ")]
    else:
        assert (forms(copy), connectives(copy)) == (forms(original), connectives(original))


def test_the_masked_corpus_is_recognised(run, shared):
    outcome = run(
        "import", "p.discotool", shared / "corpora/disrpt/2021/zho.pdtb.cdtb_dev.conllu", "--lang", "zh"
    )
    assert (outcome.status, "is masked" in outcome.err) == (1, True)
