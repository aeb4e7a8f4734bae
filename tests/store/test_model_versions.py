"""Which trained models a project keeps, the room that they take, and damage to them."""

from contextlib import closing

import pytest
from helpers import lesson, query, released, tiny_bert
from untrained import HEADS, Untrained

from discotool.corpus.errors import DiscotoolError
from discotool.project.file.opening import open_project
from discotool.project.models import versions
from discotool.project.training import retraining


def by_hand(db, language="en"):
    return retraining.train(db, Untrained(), language)


def automatic(db, language="en"):
    return retraining.train(db, Untrained(), language, automatic=True)


def held_back(db, language="en"):
    return retraining.train(db, Untrained("It is worse."), language)


def kept(db, language="en"):
    return sorted(one.number for one in versions.all_versions(db) if one.language == language)


@pytest.fixture
def db(ask, write, tmp_path):
    ask("import", "p.discotool", write("a.conllu", lesson(size=20)), "--lang", "en")
    with closing(open_project(tmp_path / "p.discotool")) as opened:
        yield opened


@pytest.fixture
def released_db(ask, write, tmp_path):
    """From the first release: German v1 is in use, and v2 to v6 were held back."""
    path = released(tmp_path, "format-2-trained")
    query(path, "UPDATE models SET weights = ?", HEADS)
    for number in range(2, 7):
        query(
            path,
            "INSERT INTO models SELECT ?1, language, encoder, ?1, 0, made,"
            " json_set(report, '$.promoted', json('false')), parts, weights FROM models WHERE id = 1",
            number,
        )
    with closing(open_project(path)) as opened:
        yield opened


@pytest.mark.parametrize(("retrain", "left"), [(held_back, [4, 5, 6]), (automatic, [3, 4, 5, 6])])
def test_only_the_last_few_are_kept_and_the_file_stops_growing(run, ask, db, retrain, left):
    empty = db.path.stat().st_size
    reports = [retrain(db) for _ in range(6)]
    assert kept(db) == left
    assert db.path.stat().st_size < empty + (len(left) + 0.5) * len(HEADS)
    assert (reports[2].figures["deleted_versions"], "Deleted" in reports[2].summary) == ([], False)
    assert reports[-1].figures["deleted_versions"] == [left[0] - 1]
    assert f"Deleted en v{left[0] - 1} to save room" in reports[-1].summary
    assert "only the last 3 are kept" in run("model", db.path).out
    assert ask("check", db.path)["ok"]


def test_a_retrain_that_the_window_starts_by_itself_counts_as_automatic(app, encoder, db):
    app.open(db.path).wait(lambda: app.view.scheduler.available)
    app.view.trainer.set_every(20)
    app.wait(lambda: "en v1 is now in use" in app.said)
    for _ in range(4):
        automatic(db)
    assert kept(db) == [2, 3, 4, 5]


def test_what_the_user_retrained_chose_or_imported_is_kept(ask, db, tmp_path):
    by_hand(db)
    held_back(db)
    automatic(db)
    for number in (2, 3):
        ask("model", db.path, "--use", number)
    ask("model", db.path, "--export", "m.zip")
    versions.import_model(db, Untrained(), tmp_path / "m.zip")
    for _ in range(5):
        automatic(db)
    assert kept(db) == [1, 2, 3, 4, 6, 7, 8, 9]


def test_the_version_in_use_and_the_one_that_it_replaced_are_kept(db):
    automatic(db)
    automatic(db)
    for _ in range(4):
        held_back(db)
    assert kept(db) == [1, 2, 4, 5, 6]


def test_a_fine_tuned_version_is_kept_even_if_it_was_held_back(encoder, ask, db, tmp_path):
    result = ask(
        "train", db.path, "--lang", "en", "--full", "--base", tiny_bert(tmp_path / "tiny"), "--epochs", 1
    )
    for _ in range(4):
        held_back(db)
    assert (result["promoted"], kept(db)) == (False, [1, 3, 4, 5])


def test_each_language_keeps_its_own_last_few(ask, write, db):
    ask("import", db.path, write("b.conllu", lesson(size=20, verbs=("las", "lief"))), "--lang", "de")
    held_back(db, "de")
    for _ in range(4):
        held_back(db)
    assert (kept(db, "de"), kept(db)) == ([1], [2, 3, 4])


def test_what_an_earlier_release_stored_is_kept(ask, released_db):
    for _ in range(4):
        held_back(released_db, "de")
    assert kept(released_db, "de") == [1, 2, 3, 4, 5, 6, 8, 9, 10]
    assert ask("check", released_db.path)["ok"]


def test_deleting_a_version_gives_its_room_back(ask, db):
    held_back(db)
    before = db.path.stat().st_size
    freed = ask("model", db.path, "--delete", 1)["freed_bytes"]
    assert freed == before - db.path.stat().st_size > 0.99 * len(HEADS)


def test_deleting_a_version_gives_its_room_back_in_a_file_of_an_earlier_release(ask, released_db):
    before = released_db.path.stat().st_size
    ask("model", released_db.path, "--lang", "de", "--delete", 2)
    assert before - released_db.path.stat().st_size > 0.99 * len(HEADS)
    assert (kept(released_db, "de"), ask("check", released_db.path)["ok"]) == ([1, 3, 4, 5, 6], True)


def one_bit_off(at):
    return HEADS[:at] + bytes([HEADS[at] ^ 1]) + HEADS[at + 1 :]


@pytest.mark.parametrize(
    "at", [len(HEADS) // 2, HEADS.index(b'"sharpness": ') + 13], ids=["a weight", "a setting"]
)
def test_a_model_with_one_changed_bit_fails_the_check_and_can_only_be_deleted(run, ask, db, at):
    held_back(db)
    query(db.path, "UPDATE models SET weights = ?", one_bit_off(at))
    for command, *options in (
        ["check"],
        ["model", "--use", 1],
        ["model", "--version", 1, "--export", "m.zip"],
    ):
        outcome = run(command, db.path, *options)
        assert (outcome.status, "en v1 is damaged" in outcome.err) == (1, True), outcome.err
    ask("model", db.path, "--delete", 1)
    assert ask("check", db.path)["ok"]


def test_damage_to_a_model_of_an_earlier_release_is_found_too(run, released_db):
    query(released_db.path, "UPDATE models SET weights = ? WHERE version = 1", one_bit_off(len(HEADS) // 2))
    assert "de v1 is damaged" in run("check", released_db.path).err
    with pytest.raises(DiscotoolError, match="de v1 is damaged"):
        by_hand(released_db, "de")
