"""No key records a verdict on what was not on screen, had not arrived, or belongs to another pair."""

from contextlib import closing

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    RESULT,
    Script,
    all_pairs,
    mark_of,
    pair_of,
    parallel_project,
    record,
    shown,
    tok,
)

from discotool.project.file.opening import creating, open_project, set_setting
from discotool.project.importing import importing
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import curating, suggesting
from discotool.project.pairs.grouping import GroupedReview

SCRIPT = Script({"so": RESULT, "yani": RESULT, "所以": RESULT}, {"so": "yani 所以"})


def test_enter_waits_for_the_models(app, tmp_path, encoder):
    with parallel_project(
        tmp_path, "It rained, so we left.\nBye.", "Yağdı, bu yüzden çıktık.\nHoşça kal."
    ) as db:
        pass
    app.open(db.path).keys("Return")
    assert (app.pair.id, app.pair.status) == (1, "unseen")
    assert "had not read this pair" in app.window.message.text()
    app.wait(lambda: not app.pair.unread)
    app.keys("Home", "C", "Return")
    assert (app.pair.id, "sense is still on its way" in app.window.message.text()) == (1, True)
    app.wait(lambda: app.cursor.focus.sense)
    app.keys("Return")
    assert all(mark.sense for mark in pair_of(app.view.project).sides[0].accepted)
    assert mark_of(pair_of(app.view.project), "so").accepted


def test_while_the_encoder_downloads_enter_asks_once(app, tmp_path, slow_hub):
    with parallel_project(tmp_path, "a so b\nc\nd", "x\ny\nz") as db:
        pass
    app.open(db.path).wait(lambda: "Downloading" in app.view.models_notice.text)
    app.keys("Return")
    assert app.pair.id == 1
    app.press(app.view.models_notice, "Annotate by hand")
    app.keys("Return", "Return")
    assert [pair.status for pair in all_pairs(app.view.project)] == ["reviewed", "reviewed", "unseen"]


def test_with_no_models_enter_goes_on(app, tmp_path, no_network):
    with parallel_project(tmp_path, "a so b\nc", "x\ny") as db:
        set_setting(db, "download declined", True)
    app.open(db.path).keys("Return")
    assert pair_of(app.view.project).status == "reviewed"


def test_a_group_does_not_finish_a_sentence_that_the_models_have_yet_to_read(write, tmp_path, encoder):
    with creating(tmp_path / "p.discotool") as db:
        path = write("a.conllu", tok("It rained *so we left but late"))
        importing.import_paths(db, ImportRequest(paths=[path], languages=["en"], as_suggestions=True))
        review = GroupedReview(db)
        ((group, _),) = review.groups()
        assert review.decide(group, review.members(group)).name.startswith("Accept 1 like")
        assert pair_of(db).status == "unseen"


def talk_project(tmp_path, script):
    with creating(tmp_path / "p.discotool") as db:
        importing.import_pasted(
            db, "t", "It rained, so we left. It was wet. We ran, so we fell.", "en", "train"
        )
        if script:
            suggesting.suggest(db, script)
    return db.path


def test_marking_a_talk_as_reviewed_spares_undecided_suggestions(app, tmp_path, no_network):
    app.open(talk_project(tmp_path, SCRIPT)).keys("Ctrl+2", "Tab", "Tab", "Shift+Return")
    assert [pair.status for pair in all_pairs(app.view.project)] == ["unseen", "reviewed", "unseen"]
    assert "2 undecided proposals stay open" in app.window.message.text()
    app.keys("Return", "Tab", "X", "Ctrl+End", "Shift+Return")
    assert [(pair.status, len(shown(pair))) for pair in all_pairs(app.view.project)] == [
        ("reviewed", 1),
        ("reviewed", 0),
        ("reviewed", 0),
    ]


def test_marking_a_talk_as_reviewed_waits_for_the_models(app, tmp_path, encoder):
    app.open(talk_project(tmp_path, None)).keys("Ctrl+2", "Ctrl+End", "Shift+Return")
    assert {pair.status for pair in all_pairs(app.view.project)} == {"unseen"}


@pytest.fixture
def second_translation(app, tmp_path, write, no_network):
    with parallel_project(tmp_path, "It rained so we left", "Yağdı yani gittik", SCRIPT) as db:
        importing.import_paths(
            db,
            ImportRequest(paths=[tmp_path / "en.txt", write("zh", "下雨 所以 走")], languages=["en", "zh"]),
        )
        suggesting.suggest(db, SCRIPT)
    app.open(db.path).keys("Return")
    assert app.pair.id == 2
    return lambda: [(mark.sense, mark.type) for mark in pair_of(app.view.project).sides[0].accepted]


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["Shift+X", "Up Shift+X", "2", "Up 2", "Up X", "Up T", "Up ]", "Up B 2"])
def test_no_key_changes_another_pairs_connective_unannounced(app, second_translation, keys):
    app.keys(*keys.split())
    assert (second_translation(), shown(pair_of(app.view.project))) == (
        [(RESULT, "Explicit")],
        [("so", "yani", "agree")],
    )
    assert "Turkish" in app.window.message.text()


def test_once_told_the_curator_can_change_it(app, second_translation):
    app.keys("Up", "X", "X")
    assert second_translation() == []


def test_rejecting_a_connective_says_first_that_its_arguments_go_too(app, write, ask, tmp_path, no_network):
    write("c/raw/t", "It rained so we left")
    write("c/ann/t", record("Explicit", "10..12", RESULT, "0..9", "13..20"))
    ask("import", "p.discotool", "c", "--lang", "en")
    app.open(tmp_path / "p.discotool").view.pairs.show_from(1)
    app.keys("X")
    assert (len(shown(app.pair)), "has arguments" in app.window.message.text()) == (1, True)
    app.keys("X")
    assert shown(app.pair) == []


def pdtb_folder(write, name, done):
    lines = [f"We ran {n:02} but we fell." for n in range(80)]
    write(f"{name}/raw/t.txt", "\n".join(lines))
    starts = [n * (len(lines[0]) + 1) for n in done]
    records = (
        record("Explicit", f"{a + 10}..{a + 13}", CONTRAST, f"{a}..{a + 9}", f"{a + 14}..{a + 21}")
        for a in starts
    )
    write(f"{name}/ann/t.txt", "\n".join(records))


@pytest.mark.parametrize(
    ("done", "reviewed"),
    [(range(8), 7), (range(0, 80, 10), 0), (range(70, 80), 10), ([*range(30), *range(45, 80)], 80)],
)
@pytest.mark.parametrize("way", ["import", "merge"])
def test_a_half_done_pdtb_file_is_reviewed_only_where_it_is_done(ask, write, tmp_path, way, done, reviewed):
    pdtb_folder(write, "c", done)
    if way == "import":
        report = ask("import", "p.discotool", "c", "--lang", "en")
    else:
        ask("import", "p.discotool", "c/raw/t.txt", "--lang", "en")
        report = ask("merge", "p.discotool", "c", "--annotator", "Anna")
        ask("annotator", "p.discotool", "Anna")
    figures = ask("stats", "p.discotool")
    assert (figures["queue"]["reviewed"], figures["relations"]) == (reviewed, len(done))
    notes = [one for one in report["warnings"] if f"{80 - reviewed} of its 80 sentences" in one]
    assert len(notes) == len(report["warnings"]) == (reviewed < 80)


def test_the_finished_file_completes_the_review(ask, write):
    for done in (range(8), range(80)):
        pdtb_folder(write, "c", done)
        ask("import", "p.discotool", "c", "--lang", "en")
    assert ask("stats", "p.discotool")["queue"]["unseen"] == 0


@pytest.mark.parametrize(
    "corpus", ["ted-cdb", "gdtb", *(f"ted-mdb/{tag}" for tag in ("en", "tr", "pt", "de", "ru"))]
)
def test_finished_corpora_are_wholly_reviewed(ask, shared, corpus):
    language = {"ted-cdb": "zh", "gdtb": "en"}.get(corpus, corpus[-2:])
    report = ask("import", "p.discotool", shared / "corpora" / corpus, "--lang", language)
    assert not [one for one in report["warnings"] if "unfinished" in one]
    assert ask("stats", "p.discotool")["queue"]["unseen"] == 0


def test_the_import_dialog_asks_whether_annotations_are_gold(app, write, tmp_path, no_network):
    open_project(tmp_path / "p.discotool", create=True).close()
    app.open(tmp_path / "p.discotool").keys("Ctrl+I")
    dialog = app.dialog
    dialog.offer([write("a.en.conllu", tok("It rained *so we left"))])
    dialog.accept()
    assert (dialog.isVisible(), dialog.trust.isVisible(), "gold or suggestions" in dialog.message.text()) == (
        True,
    ) * 3
    dialog.trust.suggestions.click()
    dialog.accept()
    app.settle()
    assert (pair_of(app.view.project).status, mark_of(pair_of(app.view.project), "so").origin) == (
        "unseen",
        "import",
    )


def test_imported_suggestions_get_the_models_type_and_senses(ask, write, tmp_path, encoder):
    ask(
        "import",
        "p.discotool",
        write("a.conllu", tok("It rained , *so we left .")),
        "--lang",
        "en",
        "--as-suggestions",
    )
    ask("suggest", "p.discotool")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        curating.accept_pair(db, pair_of(db))
    figures = ask("stats", "p.discotool")
    assert (figures["types"], figures["senses"]) == ({"Explicit": 1}, {RESULT: 1})


def test_a_sense_from_the_file_outlasts_the_models(write, tmp_path):
    write("c/raw/t", "It rained so we left")
    write("c/ann/t", record("AltLex", "10..12", RESULT, "0..9", "13..20"))
    with creating(tmp_path / "p.discotool") as db:
        importing.import_paths(
            db, ImportRequest(paths=[tmp_path / "c"], languages=["en"], as_suggestions=True)
        )
        suggesting.suggest(db, Script())
        mark = mark_of(pair_of(db), "so")
    assert (mark.type, mark.sense, mark.ranking[0][0]) == ("AltLex", RESULT, CONJUNCTION)
