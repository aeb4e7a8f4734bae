"""A figure comes with what it was measured on. With nothing measured there is no figure."""

import pytest
from helpers import CONTRAST, RESULT, Script, all_pairs, mark_of, pair_of, parallel_project, record

from discotool.corpus.pairs.recipes import Recipe
from discotool.corpus.relations import translation
from discotool.corpus.team.layers import GOLD
from discotool.corpus.training.report import Check, TrainingReport
from discotool.project import history
from discotool.project.pairs import browsing, building, curating
from discotool.project.pairs.connective_lists import connective_list
from discotool.project.statistics.surveying import survey
from discotool.store.training import versions

SCRIPT = Script({"so": RESULT, "yani": RESULT, "but": CONTRAST}, {"so": "yani", "but": "fakat"}, near=False)
ENGLISH, TURKISH = "a so b\nc so d\ne but f", "a yani b\nc yani d\ne fakat f"


def test_an_audit_counts_only_what_is_checked_after_the_draw(ask, run, tmp_path):
    def audit():
        (found,) = ask("audit", db.path)["audits"]
        return found["checked"], found["precision"]["n"], found["precision"]["value"]

    with parallel_project(tmp_path, ENGLISH, TURKISH, SCRIPT) as db:
        for pair in all_pairs(db):
            curating.accept_pair(db, pair)
        assert "0 of 3 sentences checked" in run("audit", db.path, "--draw", 3, "--lang", "en").out
        assert audit() == (0, 0, None)
        curating.reject(db, pair_of(db), [mark_of(pair_of(db), "so")])
        assert audit() == (0, 0, None)
        for number in (1, 2):
            curating.accept_pair(db, pair_of(db, number))
        assert audit() == (2, 2, 0.5)
        history.undo(db)
        assert audit() == (1, 1, 0)
        assert browsing.pick_names(db) == ["Audit 1", "Audit 1, checked"]


@pytest.mark.parametrize(("subset", "size", "precision"), [("ag", 2, 1), ("PJ", 1, 0)])
def test_a_build_is_audited_directly(ask, tmp_path, subset, size, precision):
    with parallel_project(tmp_path, ENGLISH, TURKISH, SCRIPT) as db:
        ask("audit", db.path, "--draw", 9, "--lang", "tr", "--subset", subset)
        for pair in all_pairs(db):
            curating.accept_pair(db, pair)
    (audit,) = ask("audit", db.path)["audits"]
    assert (audit["population"], audit["precision"]["n"], audit["precision"]["value"]) == (
        size,
        size,
        precision,
    )


@pytest.mark.parametrize(
    ("size", "shown"), [(5, "en: v1"), (120, "en: v1, F1 100.0 on 120 connectives in 90 dev sentences")]
)
def test_the_status_bar_gives_a_score_only_with_enough_behind_it(app, tmp_path, no_network, size, shown):
    with parallel_project(tmp_path, ENGLISH, TURKISH, SCRIPT) as db, db.store.write() as connection:
        report = TrainingReport(
            True,
            20,
            comparison="dev",
            compared_on=90,
            checks={"connectives": Check(cases=size, before=0.5, after=1.0)},
        )
        versions.add_version(connection, "en", "labse", 0, report, b"", {})
    said = []
    app.open(db.path).view.model_status.said.connect(said.append)
    app.keys("Ctrl+3", "Ctrl+1")
    assert said[-1] == f"{shown}   tr: starter model"


def test_the_totals_count_one_layer_and_say_which(app, ask, run, write, tmp_path, no_network):
    agreed = record("Explicit", "21..24", CONTRAST, "13..20", "25..32")
    for name, sense in (("Anna", RESULT), ("Ben", CONTRAST)):
        write(f"{name}/raw/t", "It rained so we left but we sang")
        write(f"{name}/ann/t", record("Explicit", "10..12", sense, "0..9", "13..20") + f"\n{agreed}")
        ask("import", "p.discotool", name, "--lang", "en", "--annotator", name)
    found = ask("stats", "p.discotool")
    assert (found["relations"], found["senses"]) == (1, {CONTRAST: 1})
    assert found["layers"]["Ben"]["senses"] == {CONTRAST: 2}
    assert "1  relations in the gold" in run("stats", "p.discotool").out
    app.open(tmp_path / "p.discotool").keys("Ctrl+6")
    overview = app.view.statistics.page
    app.wait(lambda: "1 relation in the gold" in overview.sizes.text())
    overview.layer.setCurrentIndex(2)
    overview.layer.activated.emit(2)
    app.wait(lambda: "2 relations by Ben" in overview.sizes.text())
    assert list(overview.tables["types"].all_rows())[1:] == [["Explicit", 2, "100.0%"]]


def test_a_missed_link_is_not_counted_as_left_implicit(tmp_path):
    script = Script({"so": RESULT, "yani": RESULT}, {"a": "a"})
    with parallel_project(tmp_path, "a so b\na so c\na so d", "a yani b\na c\na yani d", script) as db:
        curating.deny_counterpart(db, pair_of(db, 3), mark_of(pair_of(db, 3), "so"), None)
        for pair in all_pairs(db):
            curating.accept_pair(db, pair)
        tally = translation.by_connective(survey(db).translated(GOLD, "en", "tr"), 2)
    row = dict(zip(tally.header, tally.rows[0], strict=True))
    assert (row["Total"], row["No connective"], row["Not linked"]) == (3, 2, 1)


def test_a_tagged_connective_is_always_a_candidate_and_findings_join_the_list(tmp_path):
    script = Script({"so": RESULT, "donc": RESULT, "alors": RESULT}, {"so": "donc alors"})
    source, target = "a so b\nc so d\ne so f\ng h", "a donc b\nc donc d\ne alors f\ng puis h"
    with parallel_project(tmp_path, source, target, script, ("en", "fr")) as db:
        curating.add(db, pair_of(db, 4), 1, pair_of(db, 4).sides[1].tokens[1])
        assert sorted(connective_list(db, "fr")) == ["donc", "puis"]
        built = building.build(db, script, "ag", "fr", Recipe())
        assert (len(built.kept), built.corrected) == (4, 1)


def test_the_turkish_list_has_the_common_words_and_no_one_off_verb(tmp_path):
    with parallel_project(tmp_path, "a", "Koşarken düştüm") as db:
        curating.add(db, pair_of(db), 1, pair_of(db).sides[1].tokens[0])
        entries = set(connective_list(db, "tr"))
    assert {"sonra", "rağmen", "eğer", "ve"} <= entries
    assert not {"koşarken", "abartılmışsa", "biriktirip"} & entries
