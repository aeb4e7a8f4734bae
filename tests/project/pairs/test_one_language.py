"""With one language chosen, the queue, the target and the counts are about that side alone."""

import pytest
from helpers import CONTRAST, RESULT, Script, connectives, mark_of, pair_of, parallel_project

from discotool import DiscotoolError
from discotool.corpus.pairs.pair import Order, QueueFilter
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.relations.reviews import Status
from discotool.project import history
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import auditing, browsing, curated, curating, goals, suggesting

ENGLISH = "It rained but we left.\nSo we ran.\nWe slept."
FRENCH = "Il pleuvait mais on partit.\nOn courut.\nDonc on dormit."
TAGS = {"but": CONTRAST, "mais": CONTRAST, "So": RESULT, "Donc": RESULT}
SCRIPT = Script(TAGS, {"but": "mais"}, near=False, doubts=["So", "Donc"])


@pytest.fixture
def db(tmp_path):
    with parallel_project(tmp_path, ENGLISH, FRENCH, SCRIPT, ("en", "fr")) as project:
        curated.choose(project, "fr")
        yield project


def statuses(db, number=1):
    return [side.status for side in pair_of(db, number).sides]


def queued(ask, db, *options):
    return [row["id"] for row in ask("queue", db.path, *options)["rows"]]


def add_german(db, write):
    paths = [db.path.parent / "en.txt", write("de.txt", "Es regnete.\nWir liefen.\nWir schliefen.")]
    import_paths(db, ImportRequest(paths=paths, languages=("en", "de")))
    suggesting.suggest(db, SCRIPT)


def test_accepting_decides_one_side_and_only_that_is_exported_as_curated(db, ask, run, tmp_path):
    assert curating.accept_pair(db, pair_of(db)).name == "Accept pair 1 in fr"
    assert statuses(db) == [Status.UNSEEN, Status.REVIEWED]
    assert not mark_of(pair_of(db), "but").accepted
    files = ask("export", db.path, "fr", "--lang", "fr", "--subset", "curated")["files"]
    assert connectives(next(tmp_path / name for name in files if name.endswith(".tok"))) == ["mais"]
    assert "no reviewed en" in run("export", db.path, "en", "--lang", "en", "--subset", "curated").out


def test_the_queue_and_the_counts_follow_the_choice(db, ask, run):
    curating.accept_pair(db, pair_of(db))
    found = ask("queue", db.path)
    assert found["curated_language"] == "fr"
    assert [side["evidence"] for side in found["rows"][0]["sides"]] == [True, False]
    assert queued(ask, db) == [2, 3]
    assert ask("stats", db.path)["queue"]["reviewed"] == 1
    for choice in ("eng", "both"):
        assert queued(ask, db, "--curate", choice) == queued(ask, db) == [1, 2, 3]
        assert ask("stats", db.path)["queue"]["reviewed"] == 0
    assert "It holds: en, fr" in run("queue", db.path, "--curate", "de").err


def test_risk_confidence_and_lacking_arguments_are_those_of_the_curated_side(db, ask):
    for language, first, without_risk in (("fr", 3, 2), ("en", 2, 3)):
        rows = ask("queue", db.path, "--curate", language, "--order", "riskiest")["rows"]
        assert [row["id"] for row in rows] == [first, 1, without_risk]
        assert rows[-1]["expected_errors"] == 0
        unsure = QueueFilter(order=Order.CONFIDENCE, curated_language=language)
        assert browsing.pair_ids(db, unsure) == [first, 1, without_risk]
    curating.accept_pair(db, pair_of(db))
    assert queued(ask, db, "--lacking-arguments") == [1]
    assert queued(ask, db, "--lacking-arguments", "--curate", "fr") == []


def test_discarding_and_reopening_leave_the_other_side(db, ask):
    curating.discard_pair(db, pair_of(db))
    assert statuses(db) == [Status.UNSEEN, Status.DISCARDED]
    curated.choose(db, "en")
    assert queued(ask, db) == [1, 2, 3]
    curating.accept_pair(db, pair_of(db))
    curated.choose(db, "fr")
    curating.reopen_pair(db, pair_of(db))
    assert statuses(db) == [Status.REVIEWED, Status.UNSEEN]


def test_rows_without_the_language_are_neither_listed_nor_decided(db, ask, write):
    add_german(db, write)
    assert queued(ask, db) == [1, 2, 3]
    for finish in (curating.accept_pair, curating.discard_pair, curating.reopen_pair):
        with pytest.raises(DiscotoolError, match="curating fr alone"):
            finish(db, pair_of(db, 4))
    curated.choose(db, "en")
    with pytest.raises(DiscotoolError, match="another translation"):
        curating.discard_pair(db, pair_of(db, 4))


def test_a_choice_lapses_while_its_language_is_gone(db, write):
    add_german(db, write)
    curated.choose(db, "de")
    history.undo(db)
    assert curated.curated_language(db) is None and pair_of(db).curated_sides == [0, 1]
    history.undo(db, redo=True)
    assert curated.curated_language(db) == "de"


def test_the_target_and_its_checks_follow_the_choice(db):
    goals.set_goal(db, Goal("fr", 0.9))
    curating.accept_pair(db, pair_of(db, goals.standing(db).to_check[0]))
    curated.choose(db, "en")
    english = goals.standing(db)
    assert (english.goal, english.reviewed, english.findings.checked) == (Goal("en", 0.9), 0, 0)
    goals.set_goal(db, Goal("fr", 0.9))
    assert curated.curated_language(db) == "fr"
    assert goals.standing(db).findings.checked == 1
    while ids := goals.in_order(db, goals.to_review(db, Goal("fr", 0.9)), goals.standing(db)):
        curating.accept_pair(db, pair_of(db, ids[0]))
    assert goals.standing(db).is_all_read


def test_a_check_is_not_lost_with_a_translation_that_was_discarded(db):
    curated.choose(db, "en")
    curating.discard_pair(db, pair_of(db))
    goals.set_goal(db, Goal("fr", 0.9))
    assert 1 in goals.standing(db).to_check


def test_an_audit_waits_for_its_own_language(db):
    audit = auditing.draw(db, "suggested", "en", 3)
    curating.accept_pair(db, pair_of(db))
    assert browsing.pair_ids(db, audit.to_review) == [1, 2, 3]
    assert auditing.draw(db, "curated", "fr", 3).drawn.population == 1
