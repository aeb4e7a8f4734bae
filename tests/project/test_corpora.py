"""On the published corpora, which are not part of this repository."""

import json
import re
from collections import Counter
from itertools import accumulate

import pytest
from helpers import connectives, forms, table, tree
from reading import imported

from discotool.corpus.relations.senses import default_scheme


@pytest.mark.parametrize("name", ["missed-and-spurious.tok", "wrong-edges.tok"])
def test_score_matches_the_official_scorer(ask, shared, name):
    wanted = json.loads((shared / "cases/scorer/expected.json").read_text())[name]
    result = ask(
        "score", shared / "corpora/disrpt/2025/eng.pdtb.tedm_dev.tok", shared / "cases/scorer" / name
    )
    assert {key: result[key] for key in wanted} == pytest.approx(wanted)


PDTB_FOLDERS = {
    "ted-cdb/train": ("zh", 4004, 11236),
    "ted-cdb/dev": ("zh", 350, 1000),
    "ted-cdb/test": ("zh", 489, 1269),
    "gdtb/train": ("en", 5937, 10809),
    "ted-mdb/en": ("en", 289, 656),
    "ted-mdb/tr/dev": ("tr", 107, 236),
    **{f"gdtb/{split}": ("en", None, None) for split in ("dev", "test")},
    **{
        f"ted-mdb/{tag}": (tag, None, total)
        for tag, total in (("tr", 697), ("pt", 625), ("de", 560), ("ru", 565))
    },
}


@pytest.mark.parametrize("folder", PDTB_FOLDERS)
def test_pdtb_folders_import_with_their_counts_and_export_identical(ask, shared, tmp_path, folder):
    (language, explicit, total), root = PDTB_FOLDERS[folder], shared / "corpora" / folder
    ask("import", "p.discotool", root, "--lang", language)
    stats = ask("stats", "p.discotool")
    assert explicit in (None, stats["types"]["Explicit"]) and total in (None, stats["relations"])
    ask("export", "p.discotool", "out", "--format", "pdtb")
    wanted = {
        re.sub("^(dev/|test/)?(Ann/|gold/)?", lambda m: "ann/" if m[2] else "", k): v
        for k, v in tree(root).items()
    }
    (tmp_path / "out/Options.cfg").unlink()
    assert tree(tmp_path / "out") == wanted


def test_english_ted_mdb_gives_the_rows_of_the_shared_task(ask, shared, tmp_path):
    def kinds(files):
        rows = (row for path in files for row in table(path))
        return Counter((row["doc"][:9], row["rel_type"], row["label"], row["dir"]) for row in rows)

    ask("import", "p.discotool", shared / "corpora/ted-mdb/en", "--lang", "en")
    assert ask("export", "p.discotool", "out")["relations"] == 529
    assert kinds(tmp_path.glob("out/*.rels")) == kinds(
        shared.glob("corpora/disrpt/2025/eng.pdtb.tedm_*.rels")
    )


@pytest.mark.parametrize("suffix", [".tok", ".conllu"])
@pytest.mark.parametrize(
    "name",
    [
        *(f"{year}/eng.pdtb.tedm_dev" for year in (2023, 2024)),
        *(f"2025/{code}.pdtb.tedm_{split}" for code in ("eng", "tur", "por") for split in ("dev", "test")),
    ],
)
def test_disrpt_files_keep_their_tokens_connectives_and_relations(ask, shared, tmp_path, name, suffix):
    original, relations = (shared / "corpora/disrpt" / (name + own) for own in (suffix, ".rels"))
    ask("import", "p.discotool", original, relations, "--lang", name[5:8])
    ask("export", "p.discotool", "out", "--dialect", name[:4])
    copy = next((tmp_path / "out").glob(f"*{suffix}"))
    assert (forms(copy), connectives(copy)) == (forms(original), connectives(original))
    assert arguments(copy.with_suffix(".rels")) == arguments(relations)


def arguments(path):
    """Arg1, Arg2 and the senses of each row. The Turkish test file lists one token twice, and has aliases."""

    def tokens(ranges):
        edges = (part.split("-") for part in ranges.split(","))
        return frozenset(n for own in edges for n in range(int(own[0]), int(own[-1]) + 1))

    def senses(labels):
        return tuple(default_scheme().read(label) for label in labels.split(";"))

    units = {"1<2": ("unit1_toks", "unit2_toks"), "1>2": ("unit2_toks", "unit1_toks")}
    return Counter(
        (row["doc"], *(tokens(row[c]) for c in units[row["dir"]]), senses(row["orig_label"]))
        for row in table(path)
    )


def test_gum_keeps_the_parses_of_the_documents_that_have_text(ask, shared, tmp_path):
    original = shared / "corpora/disrpt/2025/eng.pdtb.gum_dev.conllu"
    warnings = ask("import", "p.discotool", original, "--lang", "en")["warnings"]
    assert ["is masked" in warning for warning in warnings if "GUM by its name" not in warning] == [True] * 2
    ask("export", "p.discotool", "out")
    copy = next((tmp_path / "out").glob("*.conllu"))
    assert connectives(copy) == [text for text in connectives(original) if text.strip("_ ")]
    parses = (
        {tuple(line.split("\t")[:9]) for line in p.read_text("utf-8").split("\n")} for p in (copy, original)
    )
    assert next(parses) <= next(parses)


def test_the_annotators_options_file_gives_a_scheme(ask, shared):
    senses = ask("scheme", "p.discotool", shared / "corpora/ted-mdb/Options.cfg")["senses"]
    assert "Contingency.Cause.Reason" in senses


def test_the_masked_corpus_is_recognised(run, shared):
    outcome = run(
        "import", "p.discotool", shared / "corpora/disrpt/2021/zho.pdtb.cdtb_dev.conllu", "--lang", "zh"
    )
    assert (outcome.status, "is masked" in outcome.err) == (1, True)


def test_the_published_parallel_texts_import_whole(ask, shared, tmp_path):
    corpora = shared / "corpora"
    pairs, links = corpora / "word-links/zh-en.pairs", corpora / "word-links/zh-en.links"
    assert ask("import", "a.discotool", pairs, "--lang", "zh,en", "--links", links)["pairs"] == 225
    ask("export", "a.discotool", "links", "--format", "links")
    assert (tmp_path / "links").read_text().startswith("0-0 1-2 2-3 3-11")
    assert ask("import", "b.discotool", corpora / "tmx/tico19.en-zh.tmx", "--lang", "en,zh")["pairs"] == 3071
    texts, ids = (corpora / f"ntrex/{tag}.txt" for tag in ("en", "tr")), corpora / "ntrex/documents.txt"
    report = ask("import", "c.discotool", *texts, "--lang", "en,tr", "--documents", ids)
    assert (report["pairs"], report["documents"]) == (1997, 2 * len(set(ids.read_text().split())))


def test_a_synthetic_corpus_comes_in_as_suggestions(ask, shared):
    path = shared / "corpora/clac/TsinghuaAlignmentEvalSet_projection_crf_zho.conllu"
    report = ask("import", "p.discotool", path, "--lang", "zh", "--as-suggestions")
    assert (report["relations"], report["suggestions"]) == (0, len(connectives(path)))
    assert ask("stats", "p.discotool")["queue"]["unseen"] == report["sentences"]


def test_gdtb_exported_and_imported_again_has_each_relation_with_its_own_connective(ask, shared, tmp_path):
    def connectives_of(stored):
        def letters(document, span):
            return [at for a, b in span for at in range(a, b) if not document["text"][at].isspace()]

        return Counter(
            (own["name"], *(tuple(counts[at] for at in letters(own, one[key])) for key in ("signal", "arg1")))
            for own in stored.documents
            for counts in [list(accumulate(not c.isspace() for c in own["text"]))]
            for one in own["relations"]
            if one["signal"]
        )

    ask("import", "p.discotool", original := shared / "corpora/gdtb/dev", "--lang", "en")
    ask("export", "p.discotool", "out")
    assert connectives_of(imported(tmp_path / "out")) == connectives_of(imported(original))
