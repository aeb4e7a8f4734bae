"""Listing, changing, splitting and removing documents, each as one step."""

import sqlite3
from contextlib import closing

import pytest
from helpers import RESULT, Script, all_pairs, pair_of, parallel_project, sample, shown, tok

import discotool
from discotool.corpus.changes import Cause, Kind
from discotool.corpus.relations.concordance import Query
from discotool.project import history
from discotool.project.documents import document_edits
from discotool.project.file.opening import open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import auditing, curating, suggesting
from discotool.project.search import bulk_editing, searching

SCRIPT = Script({"so": RESULT}, {"so": "yani"})


def lines(word, count, first=0):
    return "".join(f"{word} {n} so yani.\n" for n in range(first, first + count))


def names(report):
    return [one["name"] for one in report["documents"]]


@pytest.fixture
def corpus(ask, write):
    """Twenty talks of ten sentences, each with its translation."""
    ids = write("ids", "".join(f"talk{n // 10}\n" for n in range(200)))
    files = write("en", lines("one", 200)), write("tr", lines("bir", 200))
    ask("import", "p", *files, "--lang", "en,tr", "--documents", ids)


def test_undo_takes_back_the_import_and_not_the_decision_before_it(ask, write, tmp_path):
    with parallel_project(tmp_path, "a so b", "c yani d", SCRIPT) as db:
        curating.accept_pair(db, pair_of(db))
    before = ask("stats", db.path)
    ask("import", db.path, write("x.tok", tok("*But no .")), "--lang", "en")
    after = ask("stats", db.path)
    assert ask("undo", db.path)["step"] == "Import x.tok"
    assert ask("stats", db.path) == before != after
    assert ask("redo", db.path)["step"] == "Import x.tok"
    assert ask("stats", db.path) == after


def test_with_nothing_to_undo_or_redo_the_command_says_so(run, ask, corpus):
    assert "nothing to redo" in run("redo", "p").err
    ask("undo", "p")
    assert (run("undo", "p").status, ask("documents", "p")["documents"]) == (1, [])


def test_several_changes_to_several_documents_are_one_step(ask, corpus):
    before = ask("documents", "p")
    options = "--rename", "ted", "--split", "dev", "--set", "speaker=A=da", "--set", "cycle=2"
    changed = ask("documents", "p", 1, 3, *options)
    assert [(one["name"], one["split"], one["metadata"]) for one in changed["documents"]] == [
        (name, "dev", {"speaker": "A=da", "cycle": "2"}) for name in ("ted_1", "ted_2")
    ]
    assert [one["id"] for one in ask("documents", "p")["documents"] if one["split"] == "dev"] == [1, 2, 3, 4]
    assert ask("documents", "p", "ted_1", "--set", "cycle=")["documents"][0]["metadata"] == {
        "speaker": "A=da"
    }
    ask("undo", "p")
    assert ask("undo", "p")["step"] == "Change 2 documents"
    assert ask("documents", "p") == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("1", "--lang", "tr"), "cannot both be in tr"),
        (("1", "--lang", "english"), "not a language code"),
        (("1", "--rename", " "), "needs a name"),
        (("1", "--rename", "talk1"), "is called talk1"),
        (("talk0", "--remove"), "Several documents"),
        (("--remove",), "Name the documents"),
        (("1", "--remove", "--split", "dev"), "Either"),
    ],
)
def test_a_change_that_cannot_be_made_names_the_cause(run, ask, corpus, options, cause):
    before = ask("documents", "p")
    assert cause in run("documents", "p", *options).err
    assert ask("documents", "p") == before


def test_another_language_keeps_the_work_and_has_the_text_read_again(ask, tmp_path):
    with parallel_project(tmp_path, "a so b\ne so f", "c yani d\ng yani h", SCRIPT) as db:
        curating.accept_pair(db, pair_of(db))
    ask("documents", db.path, 2, "--lang", "aze")
    with closing(open_project(db.path)) as db:
        first, second = all_pairs(db)
        assert (first.sides[1].language, first.aligned, second.stale) == ("az", True, True)
    assert ask("export", db.path, "out", "--lang", "az")["connectives"] == 1
    assert ask("export", db.path, "x.tmx", "--format", "tmx", "--lang", "az")["pairs"] == 2
    assert ask("check", db.path)["ok"]


def test_a_removal_says_what_goes_and_the_translation_keeps_its_work(run, ask, tmp_path):
    with parallel_project(tmp_path, "a so b\ne so f", "c yani d\ng yani h", SCRIPT) as db:
        curating.accept_pair(db, pair_of(db))
    before = ask("stats", db.path)
    assert "2 sentences, 1 reviewed, with 1 relation" in run("documents", db.path, 1, "--remove").out
    with closing(open_project(db.path)) as db:
        assert [(pair.status, shown(pair)) for pair in all_pairs(db)] == [
            ("reviewed", [("yani", None, None)]),
            ("unseen", []),
        ]
        assert {hit.document_id for hit in searching.search(db, Query(connective="so"))} == set()
    assert ask("export", db.path, "out")["connectives"] == 1
    ask("undo", db.path)
    assert ask("stats", db.path) == before


def test_room_is_given_back_on_request_and_when_an_undone_import_cannot_be_redone(ask, write, tmp_path):
    def size():
        return (tmp_path / "p").stat().st_size

    ask("import", "p", write("small", "Hello."), "--lang", "en")
    small, large = size(), (write("en", lines("one", 3000)), write("tr", lines("bir", 3000)))
    ask("import", "p", *large, "--lang", "en,tr")
    full = size()
    ask("undo", "p")
    assert size() >= full
    ask("import", "p", write("other", "Bye."), "--lang", "en")
    assert size() < 1.2 * small < full / 2
    ask("import", "p", *large, "--lang", "en,tr")
    ask("documents", "p", *[one["id"] for one in ask("documents", "p")["documents"][2:]], "--remove")
    ask("documents", "p", "small", "--rename", "kept")
    assert ask("documents", "p", "--free-room")["deleted"] == 6
    assert size() < 1.2 * small
    assert ask("undo", "p")["step"] == "Rename small to kept"
    assert (names(ask("documents", "p")), ask("check", "p")["ok"]) == (["small", "other"], True)


def test_a_split_keeps_translations_together_and_follows_its_seed(ask, corpus):
    def splits():
        return [one["split"] for one in ask("documents", "p")["documents"]]

    assert ask("split", "p", "--shares", "80,10,10") == {"train": 320, "dev": 40, "test": 40, "warnings": []}
    first = splits()
    assert first[::2] == first[1::2]
    ask("split", "p", "--seed", 1)
    assert splits() != first
    ask("split", "p", "--seed", 0)
    assert splits() == first
    assert ask("split", "p", "--shares", "1,0,1")["dev"] == 0


@pytest.mark.parametrize("shares", ["80,20", "a,b,c", "0,0,0", "90,20,-10", "nan,1,1"])
def test_wrong_shares_are_refused(run, corpus, shares):
    assert "80,10,10" in run("split", "p", f"--shares={shares}").err


def test_too_few_documents_to_split_are_reported(ask):
    ask("import", "p", sample("en"), "--lang", "en")
    report = ask("split", "p")
    assert (report["dev"], report["test"], len(report["warnings"])) == (0, 0, 1)
    assert "100/0/0 (nothing for dev and test) in en" in report["warnings"][0]


def test_the_api_has_each_command(corpus, tmp_path):
    with discotool.Project(tmp_path / "p") as project:
        assert project.documents(1, rename="first", set={"cycle": 1})["documents"][0]["metadata"] == {
            "cycle": "1"
        }
        assert project.split("50,25,25")["dev"] == 100
        assert len(project.documents("first", remove=True)["documents"]) == 39
        assert (project.undo()["step"], project.redo()["step"]) == ("Remove first", "Remove first")


def test_a_hand_out_merges_after_its_documents_were_renamed_and_given_another_language(ask, tmp_path):
    with parallel_project(tmp_path, "a so b", "c yani d", SCRIPT) as db:
        pass
    ask("handout", db.path, "b.discotool", "--annotator", "B")
    with closing(open_project(tmp_path / "b.discotool")) as other:
        curating.accept_pair(other, pair_of(other))
    ask("documents", db.path, 2, "--rename", "new", "--lang", "az")
    assert ask("merge", db.path, "b.discotool")["added"] == 2


def test_each_step_and_each_batch_of_suggestions_is_published_once_it_is_saved(tmp_path):
    with parallel_project(tmp_path, "a so b\ne f", "c yani d\ng h") as db:
        seen = []
        db.subscribe(lambda changes: seen.append((changes, history.next_step(db).name)))
        suggesting.suggest(db, SCRIPT)
        curating.accept_pair(db, pair_of(db))
        document_edits.remove(db, [2])
        assert history.undo(db) == seen[-1][0]
    assert seen[0][0].kinds == {Kind.SUGGESTIONS}
    (accepted, saved), (removed, _), (undone, _) = seen[-3:]
    assert (accepted.name, accepted.documents, accepted.pairs) == (saved, {1, 2}, {1})
    assert accepted.touches(Kind.ANNOTATIONS) and not accepted.touches(Kind.DOCUMENTS, Kind.TEXT)
    assert (removed.documents, removed.touches(Kind.DOCUMENTS), undone.cause) == ({2}, True, Cause.UNDO)


def test_marking_in_bulk_clears_an_earlier_rejection(tmp_path):
    with parallel_project(tmp_path, "a so b", "c d", SCRIPT) as db:
        for verb in (bulk_editing.Verb.REMOVE, bulk_editing.Verb.MARK):
            bulk_editing.apply(db, bulk_editing.plan(db, searching.search(db, Query(text="so")), verb))
        side = pair_of(db).sides[0]
        assert (len(side.accepted), side.rejected) == (1, frozenset())


def test_a_translation_keeps_the_audit_and_the_history_of_its_original(write, tmp_path):
    source, target = write("en.txt", lines("One", 6)), write("tr.txt", lines("Bir", 6))
    with closing(open_project(tmp_path / "p", create=True)) as db:
        import_paths(db, ImportRequest(paths=[source], languages=["en"]))
        suggesting.suggest(db, SCRIPT)
        auditing.draw(db, "suggested", "en", 6)
        for pair in all_pairs(db)[:4]:
            curating.accept_pair(db, pair)
        history.undo(db)
        before = auditing.all_audits(db)[0].figures
        import_paths(db, ImportRequest(paths=[source, target], languages=["en", "tr"]))
        assert (before["checked"], auditing.all_audits(db)[0].figures) == (3, before | {"current": False})
        assert history.undo(db, redo=True) is None
        curating.accept_pair(db, all_pairs(db)[-1])
        assert auditing.all_audits(db)[0].checked == 4
        for redo in (False, True):
            while history.undo(db, redo=redo):
                pass
        assert auditing.all_audits(db)[0].checked == 4
    with closing(sqlite3.connect(db.path)) as raw:
        assert raw.execute("PRAGMA foreign_key_check").fetchall() == []
