"""Lexicons are read as their makers write them, and written as connective-lex.info reads them."""

import json
import shutil
import subprocess
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

import pytest
from helpers import CONTRAST, REASON, RESULT, record
from lexicon_fuzzing import try_spelling

import discotool
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import default_scheme, presets
from discotool.formats.dimlex import reading

PUBLISHED = (
    *("Ru_XML", "TCL", "arabic_d", "chinese_dimlex", "czedlex_connective_lex"),
    *("dimlex", "eng-dimlex", "lexconn_d", "lico_d"),
)


def entry(word, *senses, orths=None, element="pdtb3_relation", orth_type="cont", example=""):
    spellings = "".join(
        f'<orth type="{orth_type}"><part>{escape(orth)}</part></orth>' for orth in orths or [word]
    )
    relations = "".join(f"<sem><{element} sense={quoteattr(sense)}/></sem>" for sense in senses)
    return (
        f"<entry word={quoteattr(word)}><orths>{spellings}</orths>"
        f"<syn>{relations}<example>{example}</example></syn></entry>"
    )


def lexicon(*entries):
    return f"<dimlex>{''.join(entries)}</dimlex>"


@pytest.fixture
def read(write):
    def file(*entries, scheme=None):
        return reading.read(write("a.xml", lexicon(*entries)), scheme or default_scheme())

    return file


def texts(file):
    return [spelling.text for spelling in file.spellings]


@pytest.mark.parametrize(
    ("element", "name", "sense"),
    [
        ("pdtb3", "cause-result", RESULT),
        ("pdtb3", "Reason", REASON),
        ("pdtb3", "asynchronous-succession", "Temporal.Asynchronous.Succession"),
        ("pdtb3", "consession-arg1-as-denier", "Comparison.Concession.Arg1-as-denier"),
        ("pdtb3", "exception-arg2-as-except", "Expansion.Exception.Arg2-as-excpt"),
        ("pdtb3", "specification", "Expansion.Level-of-detail"),
        # If Arg1 is the consequent, Arg2 is the condition.
        ("pdtb3", "condition-arg1-as-consequent", "Contingency.Condition.Arg2-as-cond"),
        ("pdtb3", "negative-condition-arg2-as-consequent", "Contingency.Negative-condition.Arg1-as-negCond"),
        ("pdtb3", "EXPANSION:Specification:Arg1-as-detail(Gist)", "Expansion.Level-of-detail.Arg1-as-detail"),
        ("pdtb2", "Comparison.Concession.Contra-Expectation", "Comparison.Concession.Arg2-as-denier"),
        ("pdtb2", "Contingency.Condition.Unreal past", "Contingency.Condition"),
        ("pdtb2", "Expansion.Alternative.Chosen alternative", "Expansion.Substitution"),
        ("sdrt", "goal", "Contingency.Purpose"),
        ("sdrt", "Contrast", CONTRAST),
        ("sdrt", "explanation", REASON),
        ("sdrt", "explanation*", "Contingency.Cause+Belief.Reason+Belief"),
        ("sdrt", "background", "Temporal"),
        ("sdrt", "Temporal:Temporal Ordering:Slow ordering", "Temporal.Asynchronous"),
    ],
)
def test_a_sense_is_read_under_its_other_names(read, element, name, sense):
    file = read(entry("blick", name, element=f"{element}_relation"))
    assert (file.spellings[0].senses, file.warnings) == ((sense,), [])


@pytest.mark.parametrize(
    ("name", "preset", "sense"),
    [
        ("Comparison.Degree", "All", "Comparison"),
        ("Temporal.Background", "All", "Temporal"),
        ("manner-arg3-as-manner", "All", "Expansion.Manner"),
        ("instantiation-arg2-as-instance", "TED-MDB", "Expansion.Instantiation"),
    ],
)
def test_a_level_that_the_scheme_lacks_is_dropped_and_named(read, name, preset, sense):
    file = read(entry("blick", name), scheme=presets()[preset])
    assert file.spellings[0].senses == (sense,)
    assert f"“{name}” as {sense}." in file.warnings[0]


def test_the_schemes_own_names_come_before_the_maps(read):
    scheme = default_scheme().with_senses(["Background", RESULT])
    file = read(entry("blick", "background", "result", "contrast", element="sdrt_relation"), scheme=scheme)
    assert file.spellings[0].senses == ("Background", RESULT)
    assert "left out: “contrast”" in file.warnings[0]


def test_the_counts_of_names_for_one_sense_add_up(read):
    counts = {REASON: 5, "Comparison.Contrast.Opposition": 3, "Comparison.Contrast.Juxtaposition": 4}
    relations = "".join(f'<pdtb2_relation sense="{name}" pdtb_freq="{n}"/>' for name, n in counts.items())
    assert read(f'<entry word="blick">{relations}</entry>').spellings[0].senses == (CONTRAST, REASON)


def test_no_direction_comes_first_where_both_are_given_without_counts(read):
    file = read(entry("blick", "cause-result", "cause-reason", "contrast"))
    assert file.spellings[0].senses == ("Contingency.Cause", RESULT, REASON, CONTRAST)


@pytest.mark.parametrize(
    ("written", "spellings"),
    [
        ("ввиду того(,) что", ["ввиду того, что", "ввиду того что"]),
        ("затем(‚) чтобы", ["затем, чтобы", "затем чтобы"]),
        ("(and) so [then]", ["and so then", "and so", "so then", "so"]),
        ("now (that (also))", ["now that also", "now", "now that"]),
        ("even (if|when)", ["even if", "even when"]),
        ("[just/only] if", ["just if", "only if", "if"]),
        ("first (...then)", ["first…then", "first"]),
        ("à charge de/que", ["à charge de", "à charge que"]),
        ("quitte à/quitte à ce que", ["quitte à", "quitte à ce que"]),
        ("so that / in order to", ["so that", "in order to"]),
        ("і/й", ["і", "й"]),
        ("虽说…可是/但（是）", ["虽说…可是", "虽说…但是", "虽说…但"]),
        ("换言之，换句话说", ["换言之", "换句话说"]),
        ("то..то ", ["то…то"]),
        ("\ufeff于是", ["于是"]),
        ("de\u0300s (lors)", ["dès lors", "dès"]),
        ("přece-2", ["přece"]),
        ("-ken", ["-ken"]),
        *((plain, [plain]) for plain in ("-", ";", "/", "(", "i.e.", "so, too", "w/", "از این\u200cرو")),
    ],
)
def test_a_spelling_is_read_in_all_its_forms(read, written, spellings):
    assert texts(read(entry(written))) == spellings


@pytest.mark.parametrize(
    ("entries", "spellings"),
    [
        ([entry("no sooner/than", example="No sooner had it rained than we left.")], ["no sooner…than"]),
        ([entry("either/or", orth_type="discont")], ["either…or"]),
        ([entry("and/or"), entry("and"), entry("or")], ["and/or", "and", "or"]),
        ([entry("and/or", example="Sing and/or dance.")], ["and/or"]),
        ([entry("because", orths=["because", "b/c"])], ["because", "b/c"]),
    ],
)
def test_a_slash_is_read_as_the_file_shows_it_to_be_meant_and_is_named(read, entries, spellings):
    file = read(*entries)
    assert texts(file) == spellings
    assert "slash" in file.warnings[0]


def test_the_headword_adds_the_gaps_and_optional_parts_that_its_spellings_lack(read):
    file = read(
        entry("gerek ... gerekse", orths=["gerek gerekse de"], orth_type="discont"),
        entry("tantôt (...tantôt)", orths=["tantôt...tantôt"]),
        entry("-(y)AlI", orths=["-alı"]),
    )
    assert texts(file) == ["gerek…gerekse de", "tantôt…tantôt", "tantôt", "-alı"]


def test_a_shared_spelling_goes_with_the_entry_that_it_heads(read):
    file = read(entry("so that", RESULT, orths=["SO THAT", "so"]), entry("so", REASON))
    assert [(spelling.text, spelling.word, spelling.senses) for spelling in file.spellings] == [
        ("so that", "so that", (RESULT,)),
        ("so", "so", (REASON, RESULT)),
    ]


@pytest.mark.parametrize(
    "written",
    ["so (that", "(a)(b)(c)(d)(e)(f)(g)", "a/b c/d " * 20, "(" * 5000 + ")" * 5000, "#verb", "--"],
    ids=lambda written: written[:12],
)
def test_a_spelling_that_cannot_be_read_is_left_out_and_named(read, written):
    file = read(entry(written), entry("blick"))
    assert (texts(file), file.left_out) == (["blick"], 1)
    assert f"“{written[:20]}" in file.warnings[0]
    with pytest.raises(DiscotoolError, match=r"a\.xml.*none of its spellings"):
        read(entry(written))


def test_a_file_cannot_expand_without_bound(read, monkeypatch):
    monkeypatch.setattr(reading, "MOST_SPELLINGS", 20)
    with pytest.raises(DiscotoolError, match="more than 20 spellings"):
        read(entry("a(b)(c)(d)(e)"), entry("f(g)(h)(i)(j)"))


def test_any_spelling_is_refused_or_has_a_bounded_number_of_forms():
    assert sum(map(try_spelling, range(400))) > 100


def annotated(write, ask, *signals, language="en"):
    """Imports a text in which each of the signals is labelled once."""
    text = ""
    records = []
    for signal in signals:
        start = len(text) + len("Aa ")
        end = start + len(signal)
        records.append(
            record(
                "Explicit", f"{start}..{end}", RESULT, f"{start - 3}..{start - 1}", f"{end + 1}..{end + 3}"
            )
        )
        text += f"Aa {signal} bb.\n"
    write("c/raw/a.txt", text)
    write("c/ann/a.txt", "\n".join(records))
    ask("import", "p.discotool", "c", "--lang", language)


def from_files(listing):
    return {row["text"]: row for row in listing["connectives"] if row["from_file"]}


def test_an_entry_with_an_optional_comma_meets_the_labelled_connective(write, ask):
    annotated(write, ask, "ввиду того, что", "ввиду того что", language="ru")
    ask("lexicon", "p.discotool", "--read", write("a.xml", lexicon(entry("ввиду того(,) что", REASON))))
    (row,) = from_files(ask("lexicon", "p.discotool")).values()
    assert (row["labelled"], row["senses"]) == (2, {RESULT: 2, REASON: 0})


def test_the_summary_says_what_was_read(write, ask, run):
    annotated(write, ask, "so")
    entries = (
        entry("so (that)", "cause-result"),
        entry("blick", "mystery"),
        entry("then", "unknown", element="sdrt_relation"),
        entry("then"),
        entry("#verb", "contrast"),
    )
    path = write("a.xml", lexicon(*entries))
    outcome = run("lexicon", "p.discotool", "--read", path)
    assert (
        "Read 3 connectives in 4 spellings for en, 1 with senses. The file gives no sense for 1. "
        "The scheme lacks all the senses of 1. Of the file's 5 entries, 1 repeated another, "
        "and 1 had no spelling that could be read."
    ) in outcome.out
    assert "“mystery”" in outcome.err and "“#verb”" in outcome.err
    again = json.loads(run("lexicon", "p.discotool", "--read", path, "--json").out)
    figures = {"entries": 3, "spellings": 4, "with_senses": 1, "left_out": 1, "changed": 0}
    assert figures.items() <= again.items()
    bare = run("lexicon", "p.discotool", "--read", write("b.xml", lexicon(entry("yet"))))
    assert "Read 1 connective in 1 spelling for en, none with senses." in bare.out


@pytest.fixture
def written(write, ask, tmp_path):
    annotated(write, ask, "so", "and/or", "(so) then", "--", "-", "#one", "...")
    entries = entry("-ken", "synchronous"), entry("if ... then", "condition-arg1-as-consequent"), entry("yet")
    ask("lexicon", "p.discotool", "--read", write("a.xml", lexicon(*entries, entry("as", RESULT))))
    ask("lexicon", "p.discotool", "--default", "as", REASON)
    report = ask("lexicon", "p.discotool", "--write", "out.xml")
    assert (report["entries"], "dots" in report["warnings"][0]) == (10, True)
    return tmp_path / "out.xml"


def test_a_written_file_reads_back_the_same_though_a_label_looks_like_notation(written):
    file = reading.read(written, default_scheme())
    assert {spelling.text: spelling.senses for spelling in file.spellings} == {
        **dict.fromkeys(["so", "and/or", "(so) then", "--", "-", "#one"], (RESULT,)),
        "-ken": ("Temporal.Synchronous",),
        "if…then": ("Contingency.Condition.Arg2-as-cond",),
        "yet": (),
        "as": (REASON, RESULT),
    }
    assert file.warnings == []


def senses_in(path):
    return {relation.get("sense") for relation in ElementTree.parse(path).iter("pdtb3_relation")}


def test_written_senses_have_colons_between_their_levels(written):
    assert senses_in(written) == {
        "CONTINGENCY:Cause:Reason",
        "CONTINGENCY:Cause:Result",
        "CONTINGENCY:Condition:Arg2-as-cond",
        "TEMPORAL:Synchronous",
    }


def assert_fits_the_dtd(path, shared):
    if not shutil.which("xmllint"):
        pytest.skip("xmllint is not installed")
    dtd = shared / "corpora/lexicons/dimlex.dtd"
    command = ["xmllint", "--noout", "--nonet", "--dtdvalid", dtd, path]
    outcome = subprocess.run(command, capture_output=True, text=True, check=False)
    assert outcome.returncode == 0, outcome.stderr[:2000]


def test_a_written_file_fits_the_sites_dtd(shared, written):
    assert_fits_the_dtd(written, shared)


def test_every_name_in_the_sites_maps_is_read(shared, read):
    maps = json.loads((shared / "corpora/lexicons/sense-maps.json").read_text(encoding="utf-8-sig"))
    for tagset, names in maps.items():
        element = "sdrt_relation" if tagset in ("sdrt", "arabic") else "pdtb3_relation"
        file = read(*(entry(f"w{number}", name, element=element) for number, name in enumerate(names)))
        assert [bool(spelling.senses) for spelling in file.spellings] == [True] * len(names), tagset


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_lexicon_gives_senses_and_is_written_back(shared, write, tmp_path, name):
    path = shared / f"corpora/lexicons/{name}.xml"
    file = reading.read(path, default_scheme())
    with_any = {
        element.get("word")
        for element in ElementTree.parse(path).iter("entry")
        if any(child.get("sense") for child in element.iter())
    }
    with discotool.Project(tmp_path / "p.discotool", create=True) as project:
        project.import_files(write("a.txt", "Blick."), lang="la")
        assert project.lexicon("la", read=path)["with_senses"] >= 0.9 * len(with_any)
        project.lexicon("la", write=tmp_path / "out.xml")
    again = reading.read(tmp_path / "out.xml", default_scheme())
    assert connectives_of(again) == connectives_of(file)
    assert_fits_the_dtd(tmp_path / "out.xml", shared)


def connectives_of(file):
    found = {}
    for spelling in file.spellings:
        found.setdefault(spelling.word, set()).update([spelling.text, *spelling.senses])
    return found
