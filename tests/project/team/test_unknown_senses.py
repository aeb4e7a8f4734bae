"""A sense that the scheme lacks is one sense in any letter case."""

import json

import pytest
from helpers import query, record, released, table, talk_of, tok, tree
from team_helpers import opened

from discotool.corpus.relations.sense_spellings import SenseSpellings
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.team.layers import GOLD
from discotool.project.file import annotators, schemes

SENSE = "Expansion.TopicShift"


@pytest.fixture
def folder(write):
    def annotated(name, sense, text="We ate. Anyway, it rained."):
        write(f"{name}/raw/01/a.txt", text)
        write(f"{name}/ann/01/a.txt", record("Explicit", "8..14", sense, "0..6", "16..25"))
        return name

    return annotated


@pytest.mark.parametrize(
    ("given", "spelled"),
    [
        (["expansion.TopicShift", "EXPANSION.TOPICSHIFT"], [SENSE, SENSE]),
        (["contingency.cause.other"], ["Contingency.Cause.other"]),
        (["Meta.QAP", "meta.Repair", "META"], ["Meta.QAP", "Meta.Repair", "Meta"]),
        (["İlişki.Karşıtlık", "ilişki.KARŞITLIK"], ["İlişki.Karşıtlık"] * 2),
        (["Modo", "Módo"], ["Modo", "Módo"]),
    ],
)
def test_each_level_is_spelled_as_in_the_scheme_or_as_it_first_came(given, spelled):
    spellings = SenseSpellings(default_scheme().definitions)
    assert [spellings.of(sense) for sense in given] == spelled


@pytest.mark.parametrize("way", ["import", "merge a folder", "merge a project"])
def test_two_annotators_agree_whatever_case_they_wrote(ask, folder, way):
    ask("import", "p.discotool", folder("Ada", SENSE), "--lang", "en", "--annotator", "Ada")
    theirs = folder("Bo", SENSE.lower())
    if way == "merge a folder":
        ask("merge", "p.discotool", theirs)
    else:
        project = "p.discotool" if way == "import" else "q.discotool"
        ask("import", project, theirs, "--lang", "en", "--annotator", "Bo")
    if way == "merge a project":
        ask("merge", "p.discotool", "q.discotool")
    assert query("p.discotool", "SELECT senses FROM relations") == [(json.dumps([SENSE]),)] * 2
    assert ask("export", "p.discotool", "out", "--dialect", "2023")["relations"] == 1


def test_statistics_and_exports_have_one_sense_and_imported_files_keep_their_bytes(ask, folder, tmp_path):
    ask("import", "p.discotool", folder("first", SENSE), "--lang", "en", "--split", "dev")
    second = folder("second", SENSE.upper(), "He ran. Anyway, it snowed.")
    ask("import", "p.discotool", second, "--lang", "en")
    assert ask("import", "p.discotool", second, "--lang", "en")["relations"] == 0
    assert ask("stats", "p.discotool")["senses"] == {SENSE: 2}
    ask("export", "p.discotool", "out", "--dialect", "2023")
    assert [row["label"] for path in (tmp_path / "out").glob("*.rels") for row in table(path)] == [SENSE] * 2
    ask("export", "p.discotool", "pdtb", "--format", "pdtb", "--split", "train")
    assert tree(tmp_path / "pdtb/ann") == tree(tmp_path / "second/ann")


def test_a_row_keeps_its_label_though_its_sense_is_spelled_anew(ask, write, tmp_path):
    write("a.conllu", tok("We ate *anyway it rained"))
    header = "doc\tunit1_toks\tunit2_toks\tdir\trel_type\torig_label\tlabel\n"
    rows = write("a.rels", f"{header}d\t1-2\t3-5\t1<2\texplicit\t{SENSE.lower()}\torganization\n")
    ask("import", "p.discotool", rows, "--lang", "en")
    assert ask("stats", "p.discotool")["senses"] == {"Expansion.topicshift": 1}
    ask("export", "p.discotool", "out")
    assert [row["label"] for row in table(tmp_path / "out/eng.pdtb.p_train.rels")] == ["organization"]


def test_a_class_that_the_scheme_gains_is_spelled_so_in_the_senses_under_it(ask, folder):
    ask("import", "p.discotool", folder("Ada", "meta.Repair"), "--lang", "en")
    with opened("p.discotool") as project:
        schemes.set_scheme(project, default_scheme().with_senses(["Meta", "Meta.Aside"]))
    assert ask("stats", "p.discotool")["senses"] == {"Meta.Repair": 1}


def test_an_earlier_project_has_one_sense_in_its_gold_and_its_history(ask, tmp_path):
    path = released(tmp_path, "format-3-team")
    for relation, sense in ((1, SENSE), (3, SENSE.lower())):
        query(path, "UPDATE relations SET senses = ? WHERE id = ?", json.dumps([sense]), relation)
    edit = [
        ["relations", 3, {"senses": [SENSE.upper()], "note": "?"}, {"senses": [SENSE.lower()], "note": ""}]
    ]
    query(path, "UPDATE steps SET changes = ? WHERE id = 3", json.dumps(edit))
    query(path, "INSERT INTO annotators (id, name, uuid) VALUES (9, ?, 'g')", GOLD)
    query(path, "UPDATE settings SET value = 9 WHERE key = 'annotator'")
    with opened(path) as project:
        assert annotators.current(project) == GOLD
        assert (SENSE,) in [item.relation.senses for item in talk_of(project).relations]
    ask("undo", path)
    assert query(path, "SELECT senses, note FROM relations WHERE id = 3") == [(json.dumps([SENSE]), "?")]
