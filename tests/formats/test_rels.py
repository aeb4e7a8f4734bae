"""DISRPT .rels files, out and in."""

from contextlib import closing
from dataclasses import replace
from unicodedata import normalize

import pytest
from helpers import CONJUNCTION, CONTRAST, REASON, RESULT, record, table, talk_of, tok
from reading import imported, refusal

from discotool.project.file.opening import open_project
from discotool.project.talks import annotating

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


HEADER = "doc\tunit1_toks\tunit2_toks\tdir\trel_type\torig_label\tlabel\n"
KEPT = "unit1_toks", "unit2_toks", "dir", "rel_type", "orig_label", "label"
GIVEN = [
    ["1-2", "3-5", "_", "explicit", "contingency.cause.pragmatic", "explanation"],
    ["6-7", "1-2", "1<2", "implicit", "expansion.conjunction", "organization"],
    ["3-5", "6-7", "1>2", "implicit", "_", "comment"],
    ["_", "6-7", "1<2", "implicit", "interrupted", "organization"],
]


@pytest.fixture
def given(ask, write):
    write("a.conllu", tok("We left *because it rained", "Nobody came"))
    rows = "".join("\t".join(["d", *cells]) + "\n" for cells in GIVEN)
    return ask("import", "p.discotool", write("a.rels", HEADER + rows), "--lang", "en")


def exported(ask, tmp_path):
    ask("export", "p.discotool", "out", "--overwrite")
    return sorted([row[column] for column in KEPT] for row in table(tmp_path / "out/eng.pdtb.p_train.rels"))


def test_a_row_keeps_the_label_and_direction_that_its_file_gave(ask, given, tmp_path):
    assert exported(ask, tmp_path) == sorted(GIVEN)


def test_an_edit_replaces_only_what_it_outdates_of_a_row(ask, given, tmp_path):
    def edit(change):
        with closing(open_project(tmp_path / "p.discotool")) as db:
            item = next(item for item in talk_of(db).relations if item.relation.signal)
            annotating.save(db, talk_of(db), item, change(item.relation), "Edit")
        return exported(ask, tmp_path)[0][2:]

    assert edit(lambda relation: replace(relation, note="Sure?")) == GIVEN[0][2:]
    assert edit(lambda one: replace(one, senses=(REASON,))) == ["_", "explicit", REASON.lower(), "causal"]
    assert edit(lambda one: one.swapped())[0] == "1>2"


def test_one_warning_stands_for_many_of_its_kind(ask, write):
    write("a.conllu", tok("We left *because it rained"))
    rows = "".join(f"d\t1-2\t3-5\t1<2\timplicit\tmade.up{n % 2}\tcausal\n" for n in range(200))
    (warning,) = ask("import", "p.discotool", write("a.rels", HEADER + rows), "--lang", "en")["warnings"]
    assert "line 2" in warning and "199 more" in warning and "“made.up1”" in warning


def signals(stored):
    return sorted(
        (one["senses"], [stored.documents[0]["text"][a:b] for a, b in one["signal"]], len(one["arg1"]))
        for one in stored.documents[0]["relations"]
    )


@pytest.mark.parametrize("dialect", ["2023", "2025"])
def test_our_own_export_gives_each_relation_its_own_connective(ask, write, tmp_path, dialect):
    text = "We ran and they hid and then we also ate. If it snows, go. Then we sleep."

    def at(words, skip=0):
        return f"{(start := text.index(words, skip))}..{start + len(words)}"

    write("in/raw/t.txt", text)
    records = [
        record("Explicit", at("and"), CONJUNCTION, at("We ran"), at("they hid and then we also ate")),
        record("Explicit", at("also"), CONJUNCTION, at("they hid"), at("and then we also ate")),
        record("Explicit", at("and", 12), CONJUNCTION, at("they hid"), at("then we also ate")),
        record("Explicit", at("and then"), RESULT, at("We ran"), at("we also ate")),
        record("Implicit", "", CONTRAST, at("they hid"), at("and then we also ate")),
        record("Explicit", f"{at('If')};{at('Then')}", REASON, at("If it snows"), at("we sleep")),
    ]
    write("in/ann/t.txt", "\n".join(records))
    ask("import", "p.discotool", "in", "--lang", "en")
    ask("export", "p.discotool", "out", "--dialect", dialect)
    assert signals(imported(tmp_path / "out")) == signals(imported(tmp_path / "in"))


def test_awkward_document_names_survive_an_export(ask, write, tmp_path):
    for number, name in enumerate(["one/a", "two/a", "two/a_2", "two/b  c"]):
        write(f"in/raw/{name}.txt", f"It rained. So {number} left.")
        write(f"in/ann/{name}.txt", record("Explicit", "11..13", RESULT, "0..9", "14..20"))
    ask("import", "p.discotool", "in", "--lang", "en")
    ask("export", "p.discotool", "out")
    stored = imported(tmp_path / "out")
    assert stored.names == ["a", "a_3", "a_2", "b  c"]
    assert [[bool(one["arg1"]) for one in own["relations"]] for own in stored.documents] == [[True]] * 4


def test_rows_for_a_name_that_two_documents_have_are_refused(write):
    write("a.conllu", tok("We left *because it rained") + tok("They came *because it snowed"))
    assert "two documents are called" in refusal(
        write("a.rels", rels("d", "1-2", "3-5", "1<2", "explicit", REASON))
    )


@pytest.mark.parametrize(("name", "covers"), [("eng.pdtb.gum_dev", "explicit"), ("chewing gum", "altlex")])
def test_coverage_is_taken_from_a_name_only_where_the_report_says_so(write, name, covers):
    stored = imported(write(f"{name}.conllu", tok("*So we left")))
    assert stored.documents[0]["reviews"][0]["covers"] == covers
    assert ("explicit connectives only" in stored.notes) == (covers == "explicit")


@pytest.mark.parametrize("comment", ["", "# text = Fomos pelo rio devido à chuva\n"])
def test_a_multiword_stays_as_written_and_its_words_are_exported(ask, write, tmp_path, comment):
    rows = "1 Fomos|2-3 pelo|2 por|3 o|4 rio|5 devido B|6-7 à|6 a I|7 a|8 chuva"
    lines = [
        "\t".join([id_, form, *"_" * 7, "_" if "-" in id_ else f"Conn={tag[0]}-conn" if tag else "Conn=O"])
        for id_, form, *tag in map(str.split, rows.split("|"))
    ]
    write("a.conllu", "# newdoc id = d\n" + comment + "\n".join(lines))
    path = write("a.rels", rels("d", "1-4", "5-8", "1<2", "explicit", REASON))
    assert normalize("NFC", imported(path, lang="pt").documents[0]["text"]) == "Fomos pelo rio devido à chuva"
    ask("import", "p.discotool", path, "--lang", "pt")
    ask("export", "p.discotool", "out")
    assert "\n".join(lines) in (tmp_path / "out/por.pdtb.p_train.conllu").read_text("utf-8")
    assert table(tmp_path / "out/por.pdtb.p_train.rels")[0]["unit1_txt"] == "Fomos por o rio"


PRECEDENCE = "Temporal.Asynchronous.Precedence"
DENIER = "Comparison.Concession.Arg1-as-denier"
MANNER = "Expansion.Manner.Arg2-as-manner"
# The senses and direction of rows as eng.pdtb.pdtb has them, and whether Arg1 comes first.
BY_SENSE = [
    (RESULT, "1>2", True),
    (REASON, "1<2", True),
    (REASON, "1>2", False),
    (PRECEDENCE, "1>2", True),
    (PRECEDENCE, "1<2", False),
    (DENIER, "1>2", True),
    (DENIER, "1<2", False),
    (CONTRAST, "1>2", False),
    ("Contingency.Cause+Belief.Result+Belief", "1>2", True),
    (f"Contingency.Purpose.Arg1-as-goal;{MANNER}", "1<2", True),
    (f"{CONJUNCTION};{RESULT}", "1>2", True),
]


def directed(write, stem, document="d"):
    sentences = [f"left{n} right{n}" for n in range(len(BY_SENSE))]
    write(f"{stem}.conllu", tok(*sentences, *(["*So"] if document != "d" else []), name=document))
    rows = (
        f"{document}\t{2 * n + 1}\t{2 * n + 2}\t{direction}\timplicit\t{senses.lower()}\tcausal\n"
        for n, (senses, direction, _) in enumerate(BY_SENSE)
    )
    return write(f"{stem}.rels", HEADER + "".join(rows))


def arg1_comes_first(path):
    relations = [relation for relation in imported(path).documents[0]["relations"] if relation["arg1"]]
    return [r["arg1"] < r["arg2"] for r in sorted(relations, key=lambda relation: relation["arg1"])]


@pytest.mark.parametrize(("stem", "document"), [("eng.pdtb.pdtb_dev", "d"), ("renamed", "wsj_2200")])
def test_the_direction_in_the_penn_treebank_follows_the_sense(write, stem, document):
    assert arg1_comes_first(directed(write, stem, document)) == [first for *_, first in BY_SENSE]


@pytest.mark.parametrize("project", ["p", "pdtb"])
@pytest.mark.parametrize("stem", ["eng.pdtb.pdtb_dev", "eng.pdtb.tedm_dev"])
def test_either_kind_of_direction_is_exported_as_it_came_and_read_back(ask, write, tmp_path, stem, project):
    path = directed(write, stem)
    wanted = [first if "tedm" not in stem else direction == "1<2" for _, direction, first in BY_SENSE]
    assert arg1_comes_first(path) == wanted
    for name, source, folder in ((project, path, "out"), ("again", "out", "twice")):
        ask("import", name, source, "--lang", "en")
        ask("export", name, folder)
        (copy,) = (tmp_path / folder).glob("*.rels")
        assert [[row[c] for c in KEPT] for row in table(copy)] == [[r[c] for c in KEPT] for r in table(path)]
        assert arg1_comes_first(copy) == wanted


@pytest.mark.parametrize("dialect", ["2023", "2025"])
def test_edits_to_the_penn_treebank_come_back_from_an_export(ask, write, tmp_path, dialect):
    ask("import", "p", directed(write, "eng.pdtb.pdtb_dev", "wsj_2200"), "--lang", "en")
    with closing(open_project(tmp_path / "p")) as db:
        result, reason = talk_of(db).relations[:2]
        annotating.save(db, talk_of(db), result, replace(result.relation, senses=(REASON,)), "Edit")
        annotating.save(db, talk_of(db), reason, reason.relation.swapped(), "Edit")
    ask("export", "p", "out", "--dialect", dialect)
    assert arg1_comes_first(tmp_path / "out") == [True, False, *(first for *_, first in BY_SENSE[2:])]
