from contextlib import closing
from dataclasses import replace

import pytest
from helpers import CONTRAST, Script, pair_of, parallel_project, record

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import SenseEntry, default_scheme
from discotool.project import history
from discotool.project.file import schemes
from discotool.project.file.opening import open_project
from discotool.project.pairs import suggesting
from discotool.project.validation.validating import Validator

OPTIONS = (
    "#### Conn ####\nbesides\n####\n\n#### Class ####\nComparison\n.Contrast\nMood\n.Joy\n..Glee\n####\n"
)


def test_presets_differ_in_senses_and_convention(ask):
    pdtb, cdb, mdb = (ask("scheme", "p.discotool", name) for name in ("pdtb-3", "TED-CDB", "TED-MDB"))
    assert ["Expansion.Progression" in one["senses"] for one in (pdtb, cdb, mdb)] == [False, True, False]
    assert ["Hypophora" in one["senses"] for one in (pdtb, cdb, mdb)] == [False, False, True]
    assert [one["connective_inside"] for one in (pdtb, cdb, mdb)] == [False, True, False]
    assert ask("scheme", "p.discotool") == mdb


def test_an_options_file_gives_the_tree(ask, run, write):
    senses = ask("scheme", "p.discotool", write("Options.cfg", OPTIONS))["senses"]
    assert senses == ["Comparison", CONTRAST, "Mood", "Mood.Joy", "Mood.Joy.Glee"]
    assert "line 2" in run("scheme", "p.discotool", write("bad.cfg", "#### Class ####\n..Deep\n")).err
    assert "neither a file nor one of the presets" in run("scheme", "p.discotool", "PDTB-9").err


def test_an_unknown_sense_is_kept_until_an_alias_claims_it(ask, write, tmp_path):
    write("in/raw/t.txt", "A but B")
    write("in/ann/t.txt", record("Explicit", "2..5", "Karşıtlık", "0..1", "6..7"))
    ask("import", "p.discotool", "in", "--lang", "tr")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        assert [problem.message for problem in Validator(db).validate().problems] == [
            "Unknown sense “Karşıtlık”"
        ]
        entries = [
            replace(e, aliases=("Karşıtlık",)) if e.sense == CONTRAST else e
            for e in default_scheme().entries()
        ]
        assert not schemes.set_scheme(db, default_scheme().with_entries(entries)).warnings
        assert ask("stats", db.path)["senses"] == {CONTRAST: 1}
        history.undo(db)
        assert (ask("stats", db.path)["senses"], schemes.project_scheme(db)) == (
            {"Karşıtlık": 1},
            default_scheme(),
        )


@pytest.mark.parametrize("senses", [["A", "a"], ["A..B"], ["A|B"], []])
def test_a_scheme_that_files_could_not_hold_is_refused(senses):
    with pytest.raises(DiscotoolError):
        default_scheme().with_entries([SenseEntry(sense, "", (), "") for sense in senses])


def test_suggestions_keep_to_the_scheme(tmp_path):
    script = Script({"eg": "Expansion.Instantiation.Arg2-as-instance"})
    with parallel_project(tmp_path, "a eg b", "c", script) as db:
        schemes.set_scheme(db, schemes.read_scheme("TED-MDB"))
        suggesting.suggest(db, script)
        assert pair_of(db).sides[0].marks[0].ranking[0][0] == "Expansion.Instantiation"
