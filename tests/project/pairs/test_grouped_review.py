"""Grouped review, and the audit that states its quality. The models' answers are set."""

import pytest
from helpers import (
    CONJUNCTION,
    CONTRAST,
    REASON,
    RESULT,
    Script,
    all_pairs,
    connectives,
    mark_of,
    pair_of,
    parallel_project,
    piece_of,
    shown,
    tok,
)
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from discotool.corpus.pairs.groups import SET_ASIDE, Verdict
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.training.scoring import Share
from discotool.project import history
from discotool.project.file.opening import creating
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.models import versions
from discotool.project.pairs import auditing, browsing, curating, suggesting
from discotool.project.pairs.grouping import GroupedReview

SCRIPT = Script({"so": RESULT, "but": CONTRAST, "ama": CONTRAST}, {"so": "yani", "but": "ama"})
LINES = [
    *((f"I ran {n} but I fell", f"Koştum {n} ama düştüm") for n in range(3)),
    ("It rained so we left but late", "Yağdı yani gittik ama geç"),
    ("It rained so we stayed", "Yağdı yani kaldık"),
    ("Salt and pepper", "Tuz biber"),
    ("Cats and dogs", "Kedi köpek"),
    ("Hello", "Merhaba"),
]


def project(folder, lines=LINES, script=SCRIPT):
    return parallel_project(folder, *("\n".join(side) for side in zip(*lines, strict=True)), script)


@pytest.fixture
def db(tmp_path):
    with project(tmp_path) as opened:
        yield opened


def listed(groups):
    return [(group.texts, size) for group, size in groups]


def statuses(db):
    return [pair.status[0] for pair in all_pairs(db)]


def decide_first(db, **options):
    review = GroupedReview(db)
    group = review.groups()[0][0]
    return review.decide(group, review.members(group), **options)


def test_groups_come_largest_first(db):
    assert listed(GroupedReview(db).groups()) == [(("but", "ama"), 4), (("so", "yani"), 2)]


def test_a_sentence_is_bulk_accepted_once_all_its_suggestions_are_decided(db):
    assert decide_first(db).name.startswith("Accept 4 like")
    assert statuses(db) == list("bbbuuuuu")
    decide_first(db, sense=REASON)
    assert statuses(db) == list("bbbbbuuu")
    marks = [mark for side in pair_of(db, 4).sides for mark in side.accepted]
    assert sorted(mark.sense for mark in marks) == [CONTRAST, CONTRAST, REASON, REASON]
    assert browsing.pair_ids(db, QueueFilter(statuses=("bulk-accepted",), sense=REASON)) == [4, 5]


def test_unticked_cases_leave_the_groups_and_wait_in_the_queue(db):
    review = GroupedReview(db)
    group = review.groups()[0][0]
    *ticked, wrong = review.members(group)
    review.decide(group, ticked, [wrong])
    assert browsing.pair_ids(db, QueueFilter(picked=SET_ASIDE)) == [4]
    assert listed(review.groups()) == [(("so", "yani"), 1)]
    assert not any(side.accepted for side in pair_of(db, 4).sides)
    history.undo(db)
    assert listed(review.groups())[0] == (("but", "ama"), 4)


def test_a_rejected_group_stays_rejected_under_a_new_model(db):
    decide_first(db, verdict=Verdict.REJECT)
    versions.use(db, "tr", 0)
    suggesting.suggest(db, SCRIPT)
    assert (shown(pair_of(db, 1)), shown(pair_of(db, 4))) == ([], [("so", "yani", "projected")])


def test_a_group_can_be_accepted_without_its_projections(db):
    decide_first(db)
    decide_first(db, verdict=Verdict.ALONE)
    assert (pair_of(db, 5).status, shown(pair_of(db, 5))) == ("bulk-accepted", [("so", None, "unlinked")])


def test_a_curators_own_decisions_outlast_the_groups(db):
    pair = pair_of(db, 1)
    curating.set_sense(db, pair, [mark_of(pair, "but")], "Comparison.Concession")
    review = GroupedReview(db)
    group = review.groups()[0][0]
    review.decide(group, review.members(group), sense=CONJUNCTION)
    assert [mark_of(pair_of(db, 1), word).sense for word in ("but", "ama")] == [
        "Comparison.Concession",
        CONJUNCTION,
    ]


def test_a_case_that_changed_since_it_was_shown_is_not_accepted(db):
    review = GroupedReview(db)
    group = review.groups()[0][0]
    members = review.members(group)
    curating.discard_pair(db, pair_of(db, 2))
    assert review.decide(group, members).name.startswith("Accept 3 like")
    assert statuses(db)[:3] == list("bdb")


def test_sentences_without_suggestions_group_by_candidate_word(db):
    review = GroupedReview(db)
    groups = review.negative_groups()
    assert listed(groups) == [(("and", ""), 2), (("", ""), 1)]
    group = groups[0][0]
    assert review.cases(group, review.members(group))[0].lines[0].parts == ("Salt ", "and", " pepper")
    review.decide(group, review.members(group))
    assert statuses(db) == list("uuuuubbu")


@pytest.mark.parametrize("script", [None, Script(SCRIPT.tags, SCRIPT.links, score=0.3)])
def test_unread_and_weak_pairs_are_in_no_group(tmp_path, script):
    with project(tmp_path, script=script) as db:
        assert GroupedReview(db).groups() == GroupedReview(db).negative_groups() == []


def test_imported_suggestions_are_grouped_with_one_side(write, tmp_path, ask):
    file = write("pj.conllu", tok("*Ama uzak", "Geldi *ama geç", "Geldi *ve gitti"))
    with creating(tmp_path / "p.discotool") as db:
        import_paths(db, ImportRequest(paths=[file], languages=["tr"], as_suggestions=True))
        suggesting.suggest(db, Script())
        assert decide_first(db).name.startswith("Accept 2 like")
    report = ask("export", db.path, "out")
    assert (report["bulk_accepted"], connectives(tmp_path / report["files"][1])) == (2, ["Ama", "ama"])


@pytest.mark.slow
@given(
    st.lists(st.tuples(st.sampled_from(Verdict), st.integers(0, 3), st.booleans()), min_size=1, max_size=5)
)
@settings(max_examples=20)
def test_any_decisions_undone_restore_the_start_and_redone_the_end(tmp_path_factory, decisions):
    with project(tmp_path_factory.mktemp("groups")) as db:
        review = GroupedReview(db)

        def state():
            return all_pairs(db), review.groups(), review.negative_groups()

        first, start = state(), history.next_step(db)
        for verdict, cut, negative in decisions:
            for group, _ in (review.negative_groups() if negative else review.groups())[:1]:
                members = review.members(group)
                review.decide(group, members[:cut], members[cut : cut + 1], verdict=verdict)
        last = state()
        while history.next_step(db) != start:
            history.undo(db)
        assert state() == first
        while history.undo(db, redo=True):
            pass
        assert state() == last


def test_a_retrain_learns_bulk_accepted_sentences_whole_only_when_asked(tmp_path, encoder, ask):
    with project(tmp_path, [(f"I ran {n} but I fell", f"Koştum {n} ama düştüm") for n in range(22)]) as db:
        decide_first(db)
    report = ask("train", db.path, "--lang", "tr")
    assert (report["partly_decided"], report["bulk_accepted"]) == (22, 0)
    report = ask("train", db.path, "--lang", "tr", "--bulk-accepted")
    assert (report["trained_on"], report["bulk_accepted"], report["compared_on"]) == (22, 22, 0)


def test_an_audit_compares_the_labels_as_drawn_with_the_checked_ones(db, ask):
    decide_first(db)
    decide_first(db)
    drawn = ask("audit", db.path, "--draw", 50, "--subset", "bulk-accepted", "--lang", "tr")["audits"][0]
    assert (drawn["size"], drawn["checked"], drawn["precision"]["value"]) == (5, 0, None)
    curating.reject(db, pair_of(db, 1), [mark_of(pair_of(db, 1), "ama")])
    curating.set_sense(db, pair_of(db, 2), [mark_of(pair_of(db, 2), "ama")], CONJUNCTION)
    for word in ("Yağdı", "kaldık"):
        curating.add(db, pair_of(db, 5), 1, piece_of(pair_of(db, 5), 1, word))
    curating.discard_pair(db, pair_of(db, 3))
    for id_ in browsing.pair_ids(db, auditing.all_audits(db)[0].to_review):
        curating.accept_pair(db, pair_of(db, id_))
    done = ask("audit", db.path)["audits"][0]
    assert [done[key]["value"] for key in ("precision", "recall", "senses")] == [4 / 5, 4 / 6, 3 / 4]
    assert (done["checked"], done["discarded"]) == (4, 1)


def test_a_seed_draws_the_same_sample_again(db):
    samples = [auditing.draw(db, QueueFilter(), "en", 4, seed).drawn.sample for seed in (1, 1, 2)]
    assert samples[0] == samples[1] != samples[2]


@pytest.mark.parametrize(("count", "total"), [(0, 10), (81, 263), (200, 200)])
def test_intervals_equal_scipys(count, total):
    from scipy.stats import binomtest

    assert Share(count, total).interval == pytest.approx(
        binomtest(count, total).proportion_ci(method="wilson")
    )


@pytest.fixture
def opened(app, tmp_path, no_network):
    with project(
        tmp_path, [(f"I ran {n} but I fell", f"Koştum {n} ama düştüm") for n in range(30)] + LINES[4:]
    ) as db:
        pass
    app.open(db.path).keys("Ctrl+3")
    return app


def test_a_screenful_is_one_key_and_the_whole_group_one_undo_step(opened):
    app, groups = opened, opened.view.groups
    screenful = len(groups.controller.cases)
    assert groups.canvas.box(screenful - 1).bottom() <= groups.canvas.height() + 1
    app.keys("2")
    app.bot.mouseClick(groups.canvas, Qt.MouseButton.LeftButton, pos=groups.canvas.box(2).center().toPoint())
    app.keys("Return")
    assert statuses(app.view.project)[: screenful + 1] == list("buu" + "b" * (screenful - 3) + "u")
    assert groups.accept_all.text().startswith(f"Accept all {30 - screenful} like this")
    app.keys("S")
    app.type("conjunction")
    app.keys("Return", "Shift+Return")
    assert mark_of(pair_of(app.view.project, 30), "ama").sense == CONJUNCTION
    assert groups.controller.group.texts == ("so", "yani")
    app.keys("Ctrl+Z")
    assert groups.isVisible()
    assert listed(groups.controller.groups)[0] == (("but", "ama"), 30 - screenful)
    app.press(groups, "Show 2 set aside")
    assert app.view.pairs.controller.queue.ids == [2, 3]


def test_negatives_and_an_audit_in_the_window(opened):
    app = opened
    app.keys("Ctrl+G")
    app.settle()
    app.keys("Return", "Return")
    assert app.view.groups.empty_title.text() == "No group to review"
    app.keys("Ctrl+Shift+A")
    app.dialog.subset.setCurrentIndex(app.dialog.subset.findData("curated"))
    app.dialog.accept()
    app.settle()
    app.activate()
    assert app.view.pairs.controller.queue.ids == [32, 33, 34]
    app.keys("Return", "Return", "Return", "Ctrl+Shift+A")
    assert list(app.dialog.table.all_rows())[1][:2] == ["Audit 1: curated, tr", "3"]
