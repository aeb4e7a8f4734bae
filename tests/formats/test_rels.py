"""DISRPT .rels files, out and in."""

import pytest
from helpers import CONTRAST, REASON, RESULT, record, table, tok

TEXT = "It rained. So we left. If you can, come. Why? It is fun."
PROGRESSION = "Expansion.Progression.Arg2-as-progr"
RECORDS = [
    record("Explicit", "11..13", RESULT, "0..9", "14..21"),
    record("Explicit", "23..25", "Contingency.Condition.Arg2-as-cond", "35..39", "26..33"),
    record("Implicit", "", PROGRESSION, "0..2;14..21", "23..39"),
    record("Hypophora", "", "", "41..44", "46..55"),
    record("EntRel", "", "", "35..39", "41..44"),
    record("Explicit", "46..48", CONTRAST),
    record("Implicit", "", "Made.Up", "0..9", "46..55"),
]


@pytest.fixture
def project(ask, write):
    write("in/raw/t.txt", TEXT)
    write("in/ann/t.txt", "\n".join(RECORDS))
    ask("import", "p.discotool", "in", "--lang", "en")


def test_rows_have_the_units_directions_and_labels_of_2025(ask, project, tmp_path):
    report = ask("export", "p.discotool", "out")
    columns = "unit1_toks", "unit2_toks", "unit1_txt", "dir", "rel_type", "label"
    assert [[row[c] for c in columns] for row in table(tmp_path / "out/eng.pdtb.p_train.rels")] == [
        ["1-2", "4-6", "It rained", "1<2", "explicit", "causal"],
        ["1,5-6", "8-12", "It <*> we left", "1<2", "implicit", "organization"],
        ["8-10", "12", "If you can", "1>2", "explicit", "condition"],
        ["14", "16-18", "Why", "1<2", "hypophora", "query"],
    ]
    for loss in ("EntRel and NoRel", "without both arguments", "no 2025 label"):
        assert any(
            warning.startswith("Not in .rels: 1 relation") and loss in warning
            for warning in report["warnings"]
        )


@pytest.mark.parametrize(
    ("dialect", "columns", "label"),
    [("2021", 12, "Contingency.Cause"), ("2023", 12, "Contingency.Cause"), ("2024", 15, "contingency.cause")],
)
def test_each_dialect_comes_back_with_its_senses_and_signals(ask, project, tmp_path, dialect, columns, label):
    ask("export", "p.discotool", "out", "--dialect", dialect)
    rows = table(tmp_path / "out/eng.pdtb.p_train.rels")
    assert (len(rows[0]), rows[0]["label"]) == (columns, label)
    ask("import", "q.discotool", "out/eng.pdtb.p_train.rels", "--lang", "en")
    assert {RESULT, PROGRESSION} < set(ask("stats", "q.discotool")["senses"])
    ask("export", "q.discotool", "again", "--dialect", dialect)
    assert table(tmp_path / "again/eng.pdtb.q_train.rels") == rows


def rels(*cells):
    return "doc\tunit1_toks\tunit2_toks\tdir\trel_type\torig_label\n" + "\t".join(cells) + "\n"


def test_a_tag_that_is_here_already_gives_way_to_its_relation(ask, write):
    ask("import", "p.discotool", write("a.conllu", tok("We left *because it rained")), "--lang", "en")
    ask(
        "import",
        "p.discotool",
        write("a.rels", rels("d", "1-2", "3-5", "1<2", "explicit", REASON.lower())),
        "--lang",
        "en",
    )
    stats = ask("stats", "p.discotool")
    assert (stats["types"], stats["senses"]) == ({"Explicit": 1}, {REASON: 1})


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("d", "1-2", "3-9", "1<2", "explicit", REASON), "line 2: “3-9” is not a range"),
        (
            ("e", "1-2", "3-5", "1<2", "explicit", REASON),
            "line 2: the file of tokens beside it has no document “e”",
        ),
        (("d", "1-2", "3-5", "up", "explicit", REASON), "line 2: the direction"),
        (("d", "1-2"), "line 2: 2 columns"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(run, write, tmp_path, cells, message):
    write("a.conllu", tok("We left *because it rained"))
    assert message in run("import", "p.discotool", write("a.rels", rels(*cells)), "--lang", "en").err
    assert not (tmp_path / "p.discotool").exists()


def test_rels_need_their_tokens(run, write):
    assert "neither is beside it" in run("import", "p.discotool", write("a.rels", rels()), "--lang", "en").err
