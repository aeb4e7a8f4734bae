"""Variants are one connective, for rules, groups, search and statistics. The text keeps its spelling."""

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
    query,
    released,
    shown,
)

import discotool
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.relations import tallies, translation
from discotool.corpus.relations.concordance import Query
from discotool.corpus.team.layers import GOLD
from discotool.project import history
from discotool.project.file.opening import open_project
from discotool.project.lexicon import editing, usage
from discotool.project.pairs import browsing, curating
from discotool.project.pairs.grouping import GroupedReview
from discotool.project.search import searching
from discotool.project.statistics.surveying import survey
from discotool.store.pairs import deriving

SCRIPT = Script(
    dict.fromkeys(["when", "Lorsque", "lorsqu’", "quand"], RESULT), {"when": "Lorsque lorsqu’ quand"}
)
SOURCE = "when it rains\nwe go when it rains\nwe stay when it snows"
TARGET = "Lorsque la pluie tombe\non part lorsqu’il pleut\non reste quand il neige"
FILE = """<dimlex><entry word="quand"><orths><orth><part>quand</part></orth>
<orth><part>lorsque</part></orth><orth><part>neige</part></orth></orths></entry></dimlex>"""


@pytest.fixture
def db(tmp_path):
    with parallel_project(tmp_path, SOURCE, TARGET, SCRIPT, ("en", "fr"), force=True) as project:
        yield project


def french(db):
    return [[match[1] for match in shown(pair) if match[1]] for pair in all_pairs(db)]


def pairs_with(db, words):
    return browsing.pair_ids(db, QueueFilter(connective=words))


def variants(db, language="fr"):
    return {found.entry.text: sorted(found.variants) for found in usage.connectives(db, language)}


def store_rule(db, text, *, never=False, sense=None):
    """As a release that knew no variants stored it."""
    columns = "language, text, word, category, senses, never, default_sense"
    query(
        db.path,
        f"INSERT INTO lexicon ({columns}) VALUES ('fr', ?, '', '', '', ?, ?)",
        text,
        never,
        sense,
    )
    db.catch_up()


def assert_derived_rows_are_current(db):
    before = query(db.path, "SELECT * FROM marks")
    with db.store.write() as connection:
        deriving.refresh_pairs(connection, db.store.annotator, [1, 2, 3])
    assert query(db.path, "SELECT * FROM marks") == before


def test_plain_variants_are_known_in_each_language(db):
    expected = {
        "fr": {"Lorsqu'": "lorsque", "parce qu ’": "parce que", "même s’": "même si", "d’abord": "d’abord"},
        "it": {"ed": "e", "prima d'": "prima di"},
        "tr": {
            "GELİNCE": "-ınca",
            "okuyunca": "-ınca",
            "-erek": "-arak",
            "gördüğümüzde": "-dığında",
            "gitse de": "-sa da",
            "gitmektense": "-maktansa",
            "eğer...gelirsen": "eğer…-sa",
            "de": "da",
        }
        | {word: word for word in ("ise", "oysa", "boyunca", "hem de", "ne de olsa", "olarak")},
        "en": {"sleep": "sleep", "de": "de"},
    }
    for language, heads in expected.items():
        assert {words: usage.head(db, language, words).text for words in heads} == heads


def test_groups_search_and_the_queue_go_by_the_connective(db):
    groups = [(group.texts, size) for group, size in GroupedReview(db).groups()]
    assert groups == [(("when", "lorsque"), 2), (("when", "quand"), 1)]
    curating.accept_pair(db, pair_of(db, 2))
    for words in ("lorsque", "LORSQU'"):
        assert pairs_with(db, words) == [1, 2]
        assert [bool(hit.relation_id) for hit in searching.search(db, Query(connective=words))] == [
            True,
            False,
        ]
    assert len(usage.precedents(db, "fr", "lorsque").cases) == 1


def test_statistics_count_the_connective_and_exports_keep_its_spelling(db, ask, tmp_path):
    editing.join(db, "fr", "quand", "lorsqu'")
    for pair in all_pairs(db):
        curating.accept_pair(db, pair)
    assert [row[:2] for row in tallies.connectives(survey(db).annotated(GOLD, "fr")).rows] == [["lorsque", 3]]
    there, back = (
        translation.by_connective(survey(db).translated(GOLD, *tags), 2).rows[0]
        for tags in (("en", "fr"), ("fr", "en"))
    )
    assert (there[-1], back[:2]) == ("lorsque 3", ["lorsque", 3])
    (found,) = ask("lexicon", db.path, "--lang", "fr")["connectives"]
    assert (found["text"], found["labelled"], found["variants"]) == ("lorsque", 3, {"lorsqu’": 1, "quand": 1})
    files = ask("export", db.path, "out", "--lang", "fr")["files"]
    assert connectives(tmp_path / files[0]) == ["Lorsque", "lorsqu’", "quand"]


def test_a_rule_covers_a_suffix_in_all_its_forms_but_not_a_word_that_was_parted(tmp_path):
    words = ["gelince", "okuyunca", "görünce", "boyunca"]
    script = Script(dict.fromkeys(words, RESULT))
    with parallel_project(tmp_path, "a\nb\nc\nd", "\n".join(words), script, force=True) as db:
        editing.part(db, "tr", "gelince")
        report = editing.set_rule(db, "tr", "okuyunca", sense=REASON)
        assert "variant of “-ınca”" in report.warnings[0]
        assert browsing.pair_ids(db, QueueFilter(sense=REASON)) == pairs_with(db, "-ünce") == [2, 3]
        curating.accept_pair(db, pair_of(db, 2))
        curating.reject(db, pair_of(db, 3), [mark_of(pair_of(db, 3), "görünce")])
        curating.accept_pair(db, pair_of(db, 3))
        assert (
            next(found.share for found in usage.connectives(db, "tr") if found.entry.text == "-ınca") == 0.5
        )


def test_joining_and_parting_are_one_step_each_and_move_the_rule(db, ask):
    editing.set_rule(db, "fr", "quand", never=True)
    assert (
        "holds for both"
        in ask("lexicon", db.path, "--lang", "fr", "--join", "lorsque", "quand")["warnings"][0]
    )
    db.catch_up()
    assert (french(db), pairs_with(db, "quand")) == ([[], [], []], [])
    editing.part(db, "fr", "lorsque")
    assert french(db) == [[], [], []]
    editing.set_rule(db, "fr", "lorsqu’")
    assert (french(db), pairs_with(db, "lorsque")) == ([["Lorsque"], ["lorsqu’"], []], [1, 2])
    for _ in range(3):
        assert_derived_rows_are_current(db)
        history.undo(db)
    assert french(db) == [["Lorsque"], ["lorsqu’"], []]
    with pytest.raises(DiscotoolError, match="not a variant"):
        editing.part(db, "fr", "quand")


def test_stored_rules_that_differ_keep_their_spellings_apart_until_they_are_joined(db):
    store_rule(db, "lorsque", sense=CONTRAST)
    assert mark_of(pair_of(db, 2), "lorsqu’").sense == CONTRAST
    store_rule(db, "lorsqu’", never=True)
    assert (french(db)[:2], mark_of(pair_of(db), "Lorsque").sense) == ([["Lorsque"], []], CONTRAST)
    assert {"lorsque", "lorsqu’"} <= variants(db).keys()
    editing.join(db, "fr", "lorsqu’", "lorsque")
    assert mark_of(pair_of(db, 2), "lorsqu’").sense == CONTRAST


def test_a_stored_rule_for_one_form_does_not_spread(db):
    store_rule(db, "lorsqu’", never=True)
    assert french(db)[:2] == [["Lorsque"], []]


def test_a_files_entry_is_one_connective_and_no_rule_is_lost_with_it(db, write):
    editing.read_file(db, "fr", write("fr.xml", FILE))
    assert (pairs_with(db, "quand"), french(db)[2]) == ([1, 2, 3], ["quand", "neige"])
    editing.set_rule(db, "fr", "lorsque", never=True)
    assert french(db) == [[], [], []]
    assert_derived_rows_are_current(db)
    editing.forget_files(db, "fr")
    assert french(db) == [[], [], []]
    editing.set_rule(db, "fr", "quand")
    assert "“lorsque” stays apart" in editing.read_file(db, "fr", write("fr.xml", FILE)).warnings[0]
    assert french(db) == [[], [], ["quand"]]
    assert_derived_rows_are_current(db)


def test_joins_and_partings_travel_in_hand_outs_and_dimlex_files(db, tmp_path):
    editing.join(db, "fr", "quand", "lorsque")
    editing.part(db, "fr", "lorsqu’")
    expected = [[1, 3], [2]]
    with discotool.Project(db.path) as project:
        project.hand_out(tmp_path / "h.discotool", annotator="Second")
    with closing(open_project(tmp_path / "h.discotool")) as theirs:
        assert [pairs_with(theirs, words) for words in ("quand", "lorsqu’")] == expected
    editing.write_file(db, "fr", tmp_path / "fr.xml")
    (tmp_path / "other").mkdir()
    with parallel_project(tmp_path / "other", SOURCE, TARGET, SCRIPT, ("en", "fr"), force=True) as other:
        editing.read_file(other, "fr", tmp_path / "fr.xml")
        assert [pairs_with(other, words) for words in ("quand", "lorsqu’")] == expected


def test_a_released_project_finds_its_connectives_after_the_upgrade(tmp_path):
    with closing(open_project(released(tmp_path, "format-4"))) as db:
        marks = query(db.path, "SELECT DISTINCT pair_id, text FROM marks")
        assert marks
        assert all(pair_id in pairs_with(db, text) for pair_id, text in marks)


def test_the_workspace_joins_and_parts_by_keys(app, db, no_network):
    db.close()
    app.open(db.path).keys("Ctrl+9")
    lexicon = app.view.lexicon
    lexicon.language.setCurrentIndex(lexicon.language.values.index("fr"))
    lexicon.language.activated.emit(0)
    app.settle()

    def press_and_choose(key, typed):
        app.activate()
        lexicon.focus_text()
        app.keys(key)
        app.bot.keyClicks(app.dialog.field, typed)
        app.dialog.accept()
        app.settle()
        return {found.entry.text: sorted(found.variants) for found in lexicon.table.rows}

    assert press_and_choose("J", "qua") == {"quand": ["lorsque", "lorsqu’"]}
    assert lexicon.current.entry.text == "quand"
    assert press_and_choose("P", "lorsque") == {"quand": [], "lorsque": ["lorsqu’"]}
