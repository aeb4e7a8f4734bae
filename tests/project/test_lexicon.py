from contextlib import closing

import pytest
from helpers import (
    CONTRAST,
    REASON,
    RESULT,
    Script,
    all_pairs,
    connectives,
    mark_of,
    pair_of,
    parallel_project,
    shown,
)
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import discotool
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Flag, QueueFilter
from discotool.project import history
from discotool.project.file import schemes
from discotool.project.file.opening import open_project
from discotool.project.lexicon import editing, usage
from discotool.project.pairs import browsing, curating, suggesting
from discotool.project.pairs.grouping import GroupedReview
from discotool.project.talks.talk_views import TalkView
from discotool.store.pairs import deriving

SCRIPT = Script({"to": REASON, "so": RESULT, "ise": RESULT}, {"so": "ise"}, near=False)
SOURCE = "we came to eat\nso we left\nTo be so\nwe ran to win"
TARGET = "geldik\nbiz ise gittik\no ise\nkoşarak hem o hem bu"
LEXICON = """<?xml version="1.0" encoding="UTF-8"?>
<dimlex>
<entry word="-(y)ArAk"><orths><orth type="cont"><part type="suffixal">arak</part></orth>
<orth type="cont"><part type="suffixal">erek</part></orth></orths>
<syn><cat>Converb</cat><sem><pdtb2_relation freq="2" sense="Expansion.Conjunction"/></sem>
<sem><pdtb2_relation freq="9" sense="EXPANSION: Manner:arg2-as-manner"/></sem></syn></entry>
<entry word="hem ... hem"><orths><orth type="discont"><part>Hem</part><part>hem</part></orth></orths>
<syn><sem><pdtb3_relation sense="Expansion.Conjunction"/></sem>
<sem><pdtb3_relation sense="addition"/></sem></syn></entry>
<entry word="a &lt;b&gt;"/>
</dimlex>"""


@pytest.fixture
def db(tmp_path):
    with parallel_project(tmp_path, SOURCE, TARGET, SCRIPT, force=True) as project:
        yield project


def derived(db):
    """A reviewed sentence keeps the risk that it had under the rules of its time."""
    tables = "marks", "risks WHERE status != 'reviewed'", "pairs"
    with db.store.read() as connection:
        return [connection.exec_driver_sql(f"SELECT * FROM {name}").all() for name in tables]


def test_never_acts_at_once_everywhere_spares_decisions_and_is_undone(db, ask, tmp_path):
    curating.accept_pair(db, pair_of(db, 4))
    before = derived(db)
    editing.set_rule(db, "en", "TO", never=True)
    assert [[match[0] for match in shown(pair)] for pair in all_pairs(db)] == [[], ["so"], ["so"], ["to"]]
    assert [group.texts for group, _ in GroupedReview(db).groups()] == [("so", "ise")]
    assert [i.accepted for i in TalkView(db, [1]).talk_side(0).items if i.relation.senses == (REASON,)] == [
        True
    ]
    for subset in ("suggested", "ag"):
        files = ask("export", db.path, subset, "--lang", "en", "--subset", subset)["files"]
        assert connectives(tmp_path / files[0]).count("to") == (subset == "suggested")
    history.undo(db)
    assert derived(db) == before


def test_lifting_a_rule_brings_back_what_was_suggested_while_it_stood(tmp_path):
    with parallel_project(tmp_path, SOURCE, TARGET, force=True) as db:
        editing.set_rule(db, "en", "to", never=True)
        suggesting.suggest(db, SCRIPT)
        assert browsing.pair_ids(db, QueueFilter(connective="to")) == []
        history.undo(db)
        assert browsing.pair_ids(db, QueueFilter(connective="to")) == [1, 4]


def test_a_default_sense_reaches_pairs_talk_the_export_and_a_hand_out(db, ask, tmp_path):
    ask("lexicon", db.path, "--lang", "tr", "--default", "ise", "contrast")
    db.catch_up()
    assert mark_of(pair_of(db, 2), "ise").sense == CONTRAST
    assert browsing.pair_ids(db, QueueFilter(flags=(Flag.SENSE_DIFFERS,))) == [2, 3]
    assert [i.relation.senses for i in TalkView(db, [2]).talk_side(0).items if i.relation.signal] == [
        (CONTRAST,)
    ] * 2
    ask("export", db.path, "out", "--format", "pdtb", "--lang", "tr", "--subset", "suggested")
    assert next((tmp_path / "out/ann").rglob("*.txt")).read_text(encoding="utf-8").count(CONTRAST) == 2
    with discotool.Project(db.path) as project:
        project.hand_out(tmp_path / "h.discotool", annotator="Second")
    with closing(open_project(tmp_path / "h.discotool")) as theirs:
        curating.accept_pair(theirs, pair_of(theirs, 2))
        assert [side.accepted[0].sense for side in pair_of(theirs, 2).sides] == [RESULT, CONTRAST]


def test_a_rule_goes_with_its_sense_when_the_scheme_loses_that(db):
    editing.set_rule(db, "tr", "ise", sense=CONTRAST)
    scheme = schemes.project_scheme(db)
    schemes.set_scheme(db, scheme.with_senses(set(scheme.definitions) - {CONTRAST}))
    assert mark_of(pair_of(db, 2), "ise").sense == RESULT
    history.undo(db)
    assert mark_of(pair_of(db, 2), "ise").sense == CONTRAST


def test_the_page_counts_uses_senses_and_translations(db):
    curating.accept_pair(db, pair_of(db, 2))
    curating.reject(db, pair_of(db, 3), [mark_of(pair_of(db, 3), "so")])
    curating.accept_pair(db, pair_of(db, 3))
    found = {one.entry.text: one for one in usage.connectives(db, "en")}
    so = found["so"]
    assert (so.labelled, so.occurrences, so.share, so.senses) == (1, 2, 0.5, {RESULT: 1})
    assert (so.translations, found["to"].suggested, found["because"].share) == ({("tr", "ise"): 1}, 2, None)
    before = usage.precedents(db, "tr", "İSE")
    assert [case.line.parts for case in before.cases] == [("o ", "ise", ""), ("biz ", "ise", " gittik")]
    assert usage.precedents(db, "tr", "ise", without=before.cases[0].relation_id).senses == {RESULT: 1}
    assert usage.precedents(db, "en", "ise").cases == []


def test_a_lexicons_entries_are_tentative_and_enter_leaves_them_out(db, write):
    before = derived(db)
    report = editing.read_file(db, "tr", write("tr.xml", LEXICON))
    assert (report.figures["entries"], report.figures["spellings"], "“addition”" in report.warnings[0]) == (
        3,
        4,
        True,
    )
    marks = [mark_of(pair_of(db, 4), text) for text in ("koşarak", "hem…hem")]
    assert [(m.tentative, m.sense) for m in marks] == [
        (True, "Expansion.Manner.Arg2-as-manner"),
        (True, "Expansion.Conjunction"),
    ]
    assert sum(item.origin == "lexicon" for item in TalkView(db, [2]).talk_side(0).items) == 2
    assert editing.read_file(db, "tr", write("again.xml", LEXICON)).figures["changed"] == 0
    curating.accept_pair(db, pair_of(db, 4))
    assert pair_of(db, 4).sides[1].accepted == ()
    history.undo(db)
    history.undo(db)
    assert derived(db) == before


def entries(db, language):
    found = (one.entry for one in usage.connectives(db, language) if one.entry.is_from_a_file)
    return {one.text: (one.word, one.category, set(one.senses)) for one in found}


def round_trip(db, path, tmp_path):
    editing.read_file(db, "tr", path)
    editing.write_file(db, "tr", tmp_path / "out.xml")
    editing.read_file(db, "en", tmp_path / "out.xml")
    return entries(db, "tr"), entries(db, "en")


def test_a_written_lexicon_reads_back_with_what_was_labelled(db, write, tmp_path):
    curating.accept_pair(db, pair_of(db, 2))
    first, second = round_trip(db, write("tr.xml", LEXICON), tmp_path)
    assert second == first | {"ise": ("ise", "", {RESULT})}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<dimlex>\n<entry></dimlex>", "line 2"),
        ("<tmx/>", "no <entry>"),
        ("<dimlex><entry word='a'/><entry/></dimlex>", "entry 2"),
        ("<!DOCTYPE d [<!ENTITY a 'b'>]><d/>", "entities"),
    ],
)
def test_a_bad_lexicon_is_refused_whole(db, write, content, cause):
    with pytest.raises(DiscotoolError, match=f"bad.xml.*{cause}"):
        editing.read_file(db, "tr", write("bad.xml", content))
    assert entries(db, "tr") == {}


@pytest.mark.slow
@settings(max_examples=15, phases=[Phase.generate])
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 4)), min_size=3, max_size=9))
def test_the_queue_is_as_if_derived_anew_after_any_rules_reviews_and_undos(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "tr.xml").write_text(LEXICON, encoding="utf-8")
    words = [("en", "to"), ("en", "so"), ("tr", "ise"), ("tr", "koşarak"), ("tr", "hem...hem")]
    with parallel_project(folder, SOURCE, TARGET, SCRIPT, force=True) as db:
        for verb, at in steps:
            [
                lambda at: editing.set_rule(db, *words[at], never=True),
                lambda at: editing.set_rule(db, *words[at], sense=CONTRAST),
                lambda at: editing.set_rule(db, *words[at]),
                lambda at: editing.read_file(db, "tr", folder / "tr.xml"),
                lambda at: [curating.accept_pair(db, pair) for pair in all_pairs(db)[at : at + 1]],
                lambda at: history.undo(db),
            ][verb](at)
            kept = derived(db)
            with db.store.write() as connection:
                deriving.refresh_pairs(connection, db.store.annotator, [1, 2, 3, 4])
            assert derived(db) == kept
