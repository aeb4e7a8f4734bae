"""The shipped heads on the public test sets, measured as benchmarks/connectives.py does.

Each floor is two points under the figure in docs/benchmarks.md, since processors differ in 8 bits.
"""

from pathlib import Path

import pytest


def f_score(ask, gold, *options):
    predicted = f"predicted{gold.suffix}"
    ask("tag", gold, "-o", predicted, *options)
    return 100 * ask("score", gold, predicted)["f_score"]


def disrpt_file(shared, language):
    return shared / "corpora/disrpt/2025" / f"{language}.pdtb.tedm_test.conllu"


@pytest.mark.parametrize(("language", "floor"), [("eng", 79.5), ("tur", 77.7), ("por", 78.5)])
def test_the_default_heads_keep_their_f1_on_disrpt(shared, encoder, ask, language, floor):
    assert f_score(ask, disrpt_file(shared, language), "--lang", language, "--encoder", encoder.name) >= floor


@pytest.mark.parametrize(("language", "floor"), [("eng", 80.5), ("tur", 69.0), ("por", 77.8)])
def test_the_second_heads_keep_their_f1_on_disrpt(shared, second_encoder, ask, language, floor):
    options = "--lang", language, "--encoder", second_encoder.name
    assert f_score(ask, disrpt_file(shared, language), *options) >= floor


@pytest.mark.parametrize(
    ("corpus", "language", "options", "floor"),
    [
        ("ted-mdb/de", "de", [], 74.5),
        ("ted-mdb/ru", "ru", [], 79.1),
        ("ted-cdb", "zh", ["--no-altlex"], 78.1),
        ("gdtb", "en", ["--no-altlex"], 87.7),
    ],
)
def test_the_default_heads_keep_their_f1_on_pdtb(shared, encoder, ask, corpus, language, options, floor):
    ask("import", "p.discotool", shared / "corpora" / corpus / "test", "--lang", language)
    gold = Path(ask("export", "p.discotool", "gold", *options)["files"][1])
    assert f_score(ask, gold, "--lang", language, "--encoder", encoder.name, *options) >= floor
