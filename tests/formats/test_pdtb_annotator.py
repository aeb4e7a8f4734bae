"""What the PDTB Annotator needs in order to open and save an export without changing it."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import CONTRAST, REASON, RESULT, annotated_talk, record, talk_of, tree

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import default_scheme
from discotool.formats.pdtb import spellings
from discotool.project.file import schemes
from discotool.project.file.opening import open_project
from discotool.project.talks import annotating

TEXT = "It rained, so we left."
UNLESS = "Contingency.Negative-condition.Arg2-as-negCond"
PREVENTED = "Contingency.Cause.NegResult"
LEST = "Contingency.Purpose.Arg2-as-negGoal"
PROGRESSION = "Expansion.Progression.Arg2-as-progr"
THEIRS = {
    UNLESS: "Contingency.Negative-condition.Arg2-as-negcond",
    PREVENTED: "Contingency.Cause.Negative-result",
    LEST: "Contingency.Negative-purpose.Arg2-as-neggoal",
}
SO = Relation("Explicit", ((11, 13),), (RESULT,), ((0, 9),), ((14, 21),))


def block(path, name):
    return (
        Path(path).read_text("utf-8").partition(f"#### {name} ####\n")[2].partition("#")[0].split("\n")[:-1]
    )


def offered(path):
    """The senses that the Annotator can save. Of two lines that look the same, it always takes the first."""
    senses, levels = {}, []
    for line in filter(None, block(path, "Class")):
        levels[line.count(".") :] = [line.rpartition(".")[2]]
        senses.setdefault(line, ".".join(levels))
    return set(senses.values())


def first_senses(folder):
    lines = (line for path in Path(folder).glob("ann/*/*") for line in path.read_text("utf-8").splitlines())
    return [line.split("|")[8] for line in lines]


@pytest.fixture
def export(ask, write):
    """Adds relations to a short text, exports it, and returns the warnings."""
    ask("import", "p", write("t.txt", TEXT), "--lang", "en")

    def with_added(*relations):
        with closing(open_project(Path("p"))) as db:
            for relation in relations:
                annotated_talk(db, relation)
        return ask("export", "p", "out", "--format", "pdtb", "--overwrite")["warnings"]

    return with_added


def having(*senses):
    return [replace(SO, signal=((at, at + 1),), senses=(sense,)) for at, sense in enumerate(senses, start=3)]


def imported(ask, write, *lines, name="01/t.txt"):
    write(f"in/raw/{name}", TEXT)
    write(f"in/ann/{name}", "".join(line + "\n" for line in lines))
    return ask("import", "p", "in", "--lang", "en")


def test_new_records_have_the_annotators_spellings(export):
    assert export(*having(*THEIRS)) == []
    assert first_senses("out") == list(THEIRS.values())


@pytest.mark.parametrize("has_aliases", [True, False])
def test_the_annotators_spellings_are_read(ask, write, has_aliases):
    ask("import", "p", write("t.txt", TEXT), "--lang", "en")
    with closing(open_project(Path("p"))) as db:
        if not has_aliases:
            schemes.set_scheme(db, replace(default_scheme(), aliases={}))
    report = imported(ask, write, *(record("Explicit", "11..13", sense) for sense in THEIRS.values()))
    assert not any("not in the scheme" in warning for warning in report["warnings"])
    assert ask("stats", "p")["senses"] == dict.fromkeys(THEIRS, 1)
    ask("export", "p", "out", "--format", "pdtb")
    assert tree(Path("out/ann")) == tree(Path("in/ann"))


def test_an_edited_record_gets_the_annotators_spelling_and_the_others_keep_theirs(ask, write):
    imported(ask, write, record("Explicit", "0..2", REASON), record("Explicit", "11..13", PREVENTED))
    with closing(open_project(Path("p"))) as db:
        item = talk_of(db).relations[0]
        annotating.save(db, talk_of(db), item, replace(item.relation, senses=(UNLESS,)), "Edit")
    ask("export", "p", "out", "--format", "pdtb")
    assert first_senses("out") == [THEIRS[UNLESS], PREVENTED]


def test_a_loaded_options_file_decides_the_spellings_until_another_scheme_is_chosen(ask, write, export):
    lines = "Contingency .Cause ..NegResult .Negative-condition ..Arg2-as-negCond comparison .contrast"
    ask("scheme", "p", write("Options.cfg", "\n".join(["#### Class ####", *lines.split(), "####"])))
    export(*having(UNLESS, PREVENTED, CONTRAST))
    assert first_senses("out") == [UNLESS, PREVENTED, CONTRAST.lower()]
    with closing(open_project(Path("p"))) as db:
        scheme = schemes.project_scheme(db)
        assert scheme.with_entries(scheme.entries()) == scheme
    ask("scheme", "p", "All")
    export()
    assert first_senses("out") == [THEIRS[UNLESS], THEIRS[PREVENTED], CONTRAST]


def test_the_options_file_offers_every_sense_as_it_is_spelled(ask, write):
    odd = [PREVENTED, "comparison.contrast ", "Mood.Joy.Other", "Mood.Fear.Other", "Temporal.Cause", "Q/A"]
    lines = [record("Explicit", "11..13", sense) for sense in odd]
    lines.append(record("Implicit", "", "Once.Rejected", "0..9", "14..21", "Rejected"))
    lines.append(record("Explicit", "0..2", RESULT).replace("0..2|", "0..2|Crowd", 1))
    imported(ask, write, *lines)
    ask("export", "p", "out", "--format", "pdtb")
    assert offered("out/Options.cfg") >= {*first_senses("out"), *THEIRS.values(), PROGRESSION, "Hypophora"}
    assert block("out/Options.cfg", "ConnSource") == ["0", "Wr", "Ot", "Arb", "Crowd"]
    assert {"Mood.Joy.Other", "Mood.Fear.Other", LEST} < set(ask("scheme", "p", "out/Options.cfg")["senses"])


def test_the_report_says_when_the_annotator_needs_our_options_file(export):
    assert export(*having(RESULT, UNLESS)) == []
    (warning,) = export(replace(SO, senses=(PROGRESSION,)))
    assert "Options.cfg" in warning and PROGRESSION in warning and "UTF-8" not in warning
    assert "-Dfile.encoding=UTF-8" in export(replace(SO, signal=((0, 2),), senses=("Karşıtlık",)))[0]
    assert "“No.#1”" in export(replace(SO, signal=((17, 21),), senses=("No.#1",)))[-1]
    assert "#1" not in Path("out/Options.cfg").read_text("utf-8")


IMPLICIT = replace(SO, type="Implicit", signal=())


@pytest.mark.parametrize(
    ("relation", "erased"),
    [
        (replace(SO, senses=(RESULT, CONTRAST)), None),
        (replace(SO, senses=(RESULT, CONTRAST, REASON)), "a sense"),
        (replace(SO, inserted=("so",)), "an inserted connective"),
        (replace(IMPLICIT, senses=(RESULT, CONTRAST)), "a sense"),
        (replace(IMPLICIT, senses=(RESULT, CONTRAST), inserted=("so",)), None),
        (replace(IMPLICIT, senses=(RESULT, CONTRAST, REASON), inserted=("so",)), "a sense"),
        (replace(IMPLICIT, senses=(RESULT, CONTRAST, REASON, UNLESS), inserted=("so", "but")), None),
        (replace(IMPLICIT, type="EntRel", senses=()), None),
        (replace(IMPLICIT, type="EntRel", senses=(), sup1=((0, 2),)), "a supplement"),
    ],
)
def test_the_report_says_what_the_annotator_would_erase(export, relation, erased):
    warnings = export(relation)
    assert [f"erase {erased}" in warning for warning in warnings] == ([True] if erased else [])


def test_an_options_file_in_the_folder_keeps_what_it_has(export, write):
    lines = b"#### Class ####|Contingency|.Cause|..Result|Mood|####|#### Conn ####|l\xe0|####"
    theirs = lines.replace(b"|", b"\r\n")
    path = write("out/Options.cfg", theirs)
    export(SO)
    assert path.read_bytes() == theirs
    export(*having(REASON))
    assert path.read_bytes() == theirs.replace(b"..Result\r\n", b"..Result\r\n..Reason\r\n")


def test_two_languages_in_one_folder_share_the_options_file(ask, write):
    for tag, sense in (("en", "English.Only"), ("tr", "Turkish.Alone")):
        write(f"{tag}/raw/01/{tag}.txt", f"{tag}, so.")
        write(f"{tag}/ann/01/{tag}.txt", record("Explicit", "4..6", sense))
        ask("import", "p", tag, "--lang", tag)
        ask("export", "p", "out", "--format", "pdtb", "--lang", tag, "--overwrite")
    assert offered("out/Options.cfg") >= {"English.Only", "Turkish.Alone"}


@pytest.mark.parametrize(
    ("name", "exported"), [("t.txt", "train/t.txt"), ("01/t.txt", "01/t.txt"), ("a/b/t.txt", "a-b/t.txt")]
)
def test_every_text_is_in_exactly_one_section_folder(ask, write, name, exported):
    write(f"in/comment/{name}", "#Mon\nExplicit|11..13||=Why?\n")
    imported(ask, write, record("Explicit", "11..13", RESULT), name=name)
    wanted = {path.replace(name, exported): data for path, data in tree(Path("in")).items()}
    ask("export", "p", "out", "--format", "pdtb")
    assert tree(Path("out")) == wanted | {"Options.cfg": Path("out/Options.cfg").read_bytes()}
    ask("documents", "p", "t", "--split", "dev")
    ask("export", "p", "release", "--format", "release")
    assert set(tree(Path("release/pdtb"))) == {
        "en/Options.cfg",
        *(f"en/{part}/dev/t.txt" for part in ("raw", "ann", "status")),
    }
    ask("import", "q", "release/pdtb/en", "--lang", "en")
    assert ask("stats", "q") == ask("stats", "p")


@pytest.mark.parametrize("name", ["t.txt", "a/b/t.txt"])
def test_a_file_that_comes_back_from_its_new_section_is_still_one_file(ask, write, name):
    line = record("Explicit", "11..13", RESULT)
    write(f"in/raw/{name}", TEXT)
    write(f"in/ann/{name}", line + "\n")
    ask("import", "p", "in", "--lang", "en", "--annotator", "Bo")
    ask("export", "p", "out", "--format", "pdtb")
    (path,) = Path("out").glob("ann/*/t.txt")
    path.write_bytes(f"{line}\n{record('Explicit', '0..2', REASON)}\n".encode())
    ask("merge", "p", "out", "--annotator", "Bo")
    ask("export", "p", "again", "--format", "pdtb")
    assert tree(Path("again")) == tree(Path("out"))


def test_our_account_of_the_annotators_senses_matches_its_own_file(ask, shared):
    path = shared / "corpora/pdtb-annotator/Options.cfg"
    assert spellings.annotator_senses() == offered(path)
    senses = ask("scheme", "p", path)["senses"]
    assert set(THEIRS) < set(senses) < set(default_scheme().definitions)


def test_every_sense_of_ted_cdb_is_offered(ask, shared):
    ask("import", "p", shared / "corpora/ted-cdb/dev", "--lang", "zh")
    warnings = ask("export", "p", "out", "--format", "pdtb")["warnings"]
    assert offered("out/Options.cfg") >= set(first_senses("out")) - {""}
    assert Counter("Options.cfg" in warning for warning in warnings)[True] == 1


def test_a_deletion_is_noticed_in_a_file_that_got_a_section(ask, write):
    lines = [record("Explicit", "11..13", RESULT) + "\n", record("Explicit", "0..2", REASON) + "\n"]
    write("in/raw/t.txt", TEXT)
    write("in/ann/t.txt", "".join(lines))
    ask("import", "p", "in", "--lang", "en", "--annotator", "Bo")
    ask("export", "p", "out", "--format", "pdtb")
    write("out/ann/train/t.txt", lines[0])
    questions = ask("merge", "p", "out", "--annotator", "Bo")["questions"]
    assert [question["kind"] for question in questions] == ["deletion"]
