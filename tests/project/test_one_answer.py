"""Pairs, Talk, Search, Groups, `queue`, the estimate and the exports agree on what stands at a place."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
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
)
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from discotool import DiscotoolError, Project
from discotool.corpus.pairs import risk
from discotool.corpus.pairs.matches import pair_flags
from discotool.corpus.pairs.pair import Flag, QueueFilter
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.concordance import Query
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import char_span, parse_span
from discotool.project import history
from discotool.project.file.opening import creating
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import browsing, curating, suggesting
from discotool.project.talks import annotating
from discotool.project.talks.talk_views import TalkView
from discotool.store.search.searching import Search

TEXTS = {
    "en": [
        "It rained so we left but Ada stayed.",
        "We knew one thing: it was late because it was dark.",
        "Ada sang and then we slept.",
        "We ran so we won and Ada lost.",
        "Ada said this: we sang and we ate.",
    ],
    "tr": [
        "Yağmur yağdı çünkü çıktık ama Ada kaldı.",
        "Bir şey bildik: geçti zira karanlıktı.",
        "Ada söyledi ve sonra uyuduk.",
        "Koştuk çünkü kazandık ve Ada kaybetti.",
        "Ada şunu dedi: söyledik ve yedik.",
    ],
    "de": [
        "Es regnete also gingen wir aber Ada blieb.",
        "Wir wussten eines: es war spät weil es dunkel war.",
        "Ada sang und dann schliefen wir.",
        "Wir liefen also gewannen wir und Ada verlor.",
        "Ada sagte dies: wir sangen und wir aßen.",
    ],
}
DOCUMENTS = {"en": 1, "tr": 2, "de": 3}
TAGS = {"so": RESULT, "çünkü": REASON, "also": REASON, "but": CONTRAST, "ama": CONTRAST, "weil": REASON}
TAGS |= {"and": CONJUNCTION, "zira": RESULT}
LINKS = {"so": "çünkü also", "but": "ama aber", "because": "zira weil", "and": "ve und", ":": ":"}
LINKS |= {"then": "sonra dann", "Ada": "Ada", "we": "wir çıktık uyuduk"}
SCRIPT = Script(TAGS, LINKS, doubts=["ama"], almost={"then": 0.2, "ve": 0.03, "und": 0.3})
RULED = [("en", "so"), ("en", "and"), ("tr", "çünkü"), ("tr", "ve"), ("de", "aber"), ("en", ":")]
SENSES = [RESULT, REASON, CONTRAST]
GESTURES = ["accept pair", "discard", "reopen", "accept", "reject", "sense", "alone", "talk accept"]
GESTURES += ["talk reject", "never", "default", "undo", "redo", "curate"]


@pytest.fixture(scope="module")
def trilingual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trilingual")
    for language, lines in TEXTS.items():
        (folder / f"{language}.txt").write_text("\n".join(lines), encoding="utf-8")
    with creating(folder / "p.discotool") as db:
        for target in ("tr", "de"):
            paths = [folder / "en.txt", folder / f"{target}.txt"]
            import_paths(db, ImportRequest(paths=paths, languages=("en", target), split="train"))
        suggesting.suggest(db, SCRIPT)
    return folder / "p.discotool"


def marks_of(pair):
    return [mark for match in match_pair(pair) for mark in match.marks]


def act(project, db, gesture, first, second):
    pairs = all_pairs(db)
    pair = pairs[first % len(pairs)]
    marks = marks_of(pair)
    mark = marks[second % len(marks)] if marks else None
    language, words = RULED[first % len(RULED)]
    if gesture == "accept pair":
        curating.accept_pair(db, pair)
    elif gesture == "discard":
        curating.discard_pair(db, pair)
    elif gesture == "reopen":
        curating.reopen_pair(db, pair)
    elif gesture == "curate":
        project.queue(curate=[*TEXTS, "both"][first % 4])
    elif gesture == "never":
        project.lexicon(language, never=words)
    elif gesture == "default":
        project.lexicon(language, default=(words, SENSES[second % 3]))
    elif gesture in ("undo", "redo"):
        step = history.next_step(db)
        if gesture == "redo" or not step.name.startswith("Import"):
            history.undo(db, redo=gesture == "redo")
    elif gesture.startswith("talk"):
        side = TalkView(db, [first % 3 + 1]).talk_side(0)
        items = [item for item in side.items if item.relation.signal]
        item = items[second % len(items)] if items else None
        if item and gesture == "talk accept":
            annotating.save(db, side.talk, item, side.shown(item), "Accept")
        elif item:
            annotating.remove(db, side.talk, item)
    elif mark and gesture == "sense":
        curating.set_sense(db, pair, [mark], SENSES[first % 3])
    elif mark and gesture == "alone":
        curating.deny_counterpart(db, pair, mark, None)
    elif mark:
        getattr(curating, gesture)(db, pair, [mark])


def in_pairs(db):
    """Each proposal once, after checking that all pairs with its sentence show the same."""
    by_sentence = {}
    for pair in all_pairs(db):
        for number, side in enumerate(pair.sides):
            shown = {
                (side.document_id, mark.span, mark.type, mark.sense, mark.tentative)
                for mark in marks_of(pair)
                if mark.side == number and not mark.accepted
            }
            assert by_sentence.setdefault((side.document_id, side.extent), shown) == shown
    return set().union(*by_sentence.values())


def in_talk(view, number):
    side = view.talk_side(number)
    shown = [(item, side.shown(item)) for item in side.items if item.relation.signal and not item.accepted]
    return {
        (side.talk.id, relation.signal, relation.type, next(iter(relation.senses), None), item.tentative)
        for item, relation in shown
    }


def in_queue(project):
    sides = (side for row in project.queue()["rows"] for side in row["sides"])
    return {
        (
            side["document"],
            tuple(map(tuple, found["span"])),
            found["type"],
            found["sense"],
            found["tentative"],
        )
        for side in sides
        for found in side["proposals"]
    }


def in_search(db):
    with db.store.read() as connection:
        searches = (
            Search(connection, db.store.annotator, Query(type=kind)) for kind in ("Explicit", "AltLex")
        )
        hits = [hit for search in searches for step in search.steps() for hit in step(connection)]
    return {
        (hit.document_id, hit.span, hit.type, hit.sense, hit.tentative) for hit in hits if not hit.relation_id
    }


def in_pdtb(project, folder, language):
    project.export(folder, format="pdtb", lang=language, subset="suggested")
    (path,) = (path for path in (folder / "ann").rglob("*") if path.is_file() and path.suffix == ".txt")
    rows = (line.split("|") for line in path.read_text(encoding="utf-8").splitlines())
    return {(parse_span(row[1]), row[0], row[8] or None) for row in rows if row[1]}


def in_workbook(project, path, language):
    project.export(path, format="xlsx", lang=language, subset="suggested")
    header, *cells = openpyxl.load_workbook(path).active.values
    rows = (dict(zip(header, row, strict=True)) for row in cells)
    return {
        (parse_span(row["Signal offsets"]), row["Type"], row["Senses"])
        for row in rows
        if row["Signal offsets"]
    }


def check_exports(project, db, folder, proposed):
    for language, document in DOCUMENTS.items():
        sides = {s.extent: s for p in all_pairs(db) for s in p.sides if s.document_id == document}
        kept = [side for side in sides.values() if side.status != Status.DISCARDED]
        if not kept:
            continue
        sure = {found[1:4] for found in proposed if found[0] == document and not found[4]}
        accepted = {(mark.span, mark.type, mark.sense) for side in sides.values() for mark in side.accepted}
        assert in_pdtb(project, folder / f"pdtb-{language}", language) == sure | accepted
        wanted = sure | {(mark.span, mark.type, mark.sense) for side in kept for mark in side.accepted}
        files = project.export(folder / language, lang=language, subset="suggested")["files"]
        words = [kept[0].text_of(span) for span, *_ in sorted(wanted)]
        assert connectives(next(Path(name) for name in files if name.endswith(".tok"))) == words
        assert in_workbook(project, folder / f"{language}.xlsx", language) == wanted


def check_estimate_and_flags(db):
    flagged = {flag: set(browsing.pair_ids(db, QueueFilter(flags=(flag,)))) for flag in Flag}
    for pair in all_pairs(db):
        matches = match_pair(pair)
        assert {flag for flag in Flag if pair.id in flagged[flag]} == set(pair_flags(pair, matches))
        assert all(len(match.sure) == 2 for match in matches if Flag.AGREE in match.flags)
        for number, side in enumerate(pair.sides):
            sure = {mark.span[0] for match in matches for mark in match.sure if mark.side == number}
            assert set(char_span(risk.outlooks(pair)[number].pieces, side.tokens)) == sure


@settings(max_examples=12, phases=[Phase.explicit, Phase.generate])
@given(
    st.lists(
        st.tuples(st.sampled_from(GESTURES), st.integers(0, 29), st.integers(0, 11)), min_size=3, max_size=12
    )
)
@example([])
@example(
    [("curate", 1, 0), ("accept pair", 0, 0), ("discard", 1, 0), ("curate", 0, 0), ("accept pair", 8, 0)]
)
@example([("accept pair", 1, 0), ("accept", 6, 0), ("default", 2, 2), ("never", 1, 0), ("undo", 0, 0)])
def test_every_view_and_export_gives_the_same_spans_types_and_senses(trilingual, gestures):
    with TemporaryDirectory() as name:
        folder = Path(name)
        with Project(shutil.copy(trilingual, folder)) as project:
            db = project._project
            for gesture in gestures:
                with suppress(DiscotoolError):
                    act(project, db, *gesture)
            proposed = in_pairs(db)
            alone = [in_talk(TalkView(db, [document]), 0) for document in DOCUMENTS.values()]
            assert set().union(*alone) == proposed
            for target in (2, 3):
                view = TalkView(db, [1, target])
                assert [in_talk(view, 0), in_talk(view, 1)] == [alone[0], alone[target - 1]]
            assert in_search(db) == proposed
            queued = (pair for pair in all_pairs(db) if pair.curated_sides)
            unseen = [side for pair in queued if pair.queue_status == Status.UNSEEN for side in pair.sides]
            assert in_queue(project) == {
                found
                for found in proposed
                for side in unseen
                if side.document_id == found[0] and side.extent[0] <= found[1][0][0] < side.extent[1]
            }
            check_exports(project, db, folder, proposed)
            check_estimate_and_flags(db)


@settings(max_examples=12, phases=[Phase.generate])
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 1), st.integers(0, 20)), min_size=1, max_size=6))
def test_an_open_talk_follows_its_edits_as_if_it_were_opened_again(trilingual, edits):
    with TemporaryDirectory() as name, creating(Path(shutil.copy(trilingual, name))) as db:
        view = TalkView(db, [1, 2])
        for accepts, number, index in edits:
            side = view.talk_side(number)
            item = side.items[index % len(side.items)]
            if accepts:
                changes = annotating.save(db, side.talk, item, side.shown(item), "Accept")
                relation_id = changes.relation_id if changes else item.id
            else:
                annotating.remove(db, side.talk, item)
                relation_id = item.id if item.accepted else None
            view.read_relation(number, relation_id)
            fresh = TalkView(db, [1, 2])
            for each in (0, 1):
                assert view.talk_side(each).items == fresh.talk_side(each).items
                assert view.talk_side(each).completions == fresh.talk_side(each).completions


def test_a_translation_that_is_undone_leaves_no_proposal_behind(trilingual, tmp_path):
    with creating(Path(shutil.copy(trilingual, tmp_path))) as db:
        with_german = in_pairs(db)
        history.undo(db)
        assert in_search(db) == in_pairs(db) != {found for found in with_german if found[0] != 3}
        history.undo(db, redo=True)
        assert in_search(db) == in_pairs(db) == with_german


def test_a_flag_says_what_enter_would_save(tmp_path):
    script = Script({"but": CONTRAST, "ama": CONTRAST}, {"but": "ama"}, doubts=["but", "ama"])
    with parallel_project(tmp_path, "but we left", "ama gittik", script) as db:
        assert flags_of(db) == [Flag.TENTATIVE]
        curating.accept(db, pair_of(db), [mark_of(pair_of(db), "but")])
        assert flags_of(db) == [Flag.UNLINKED, Flag.TENTATIVE]
        curating.accept(db, pair_of(db), [mark_of(pair_of(db), "ama")])
        assert flags_of(db) == [Flag.AGREE]


def test_a_projection_loses_its_flags_when_verdicts_make_it_faint(tmp_path):
    script = Script({"so": RESULT}, {"so": "yani"}, near=False, almost={})
    lines = [f"{word} {number}" for word in ("so", "yani") for number in range(6)]
    with parallel_project(tmp_path, "\n".join(lines[:6]), "\n".join(lines[6:]), script) as db:
        assert flags_of(db, 6) == [Flag.PROJECTED, Flag.TENTATIVE]
        for number in range(1, 4):
            curating.accept_pair(db, pair_of(db, number))
        assert mark_of(pair_of(db, 6), "yani").faint
        assert flags_of(db, 6) == [Flag.UNLINKED]
        for _ in range(3):
            history.undo(db)
        assert flags_of(db, 6) == [Flag.PROJECTED, Flag.TENTATIVE]


def flags_of(db, number=1):
    """A pair's flags, which the queue's filter must share."""
    pair = pair_of(db, number)
    flags = pair_flags(pair, match_pair(pair))
    assert set(flags) == {
        flag for flag in Flag if number in browsing.pair_ids(db, QueueFilter(flags=(flag,)))
    }
    return flags


def test_tagging_a_file_obeys_the_standing_rules(ask, write, tagged, encoder):
    text = "It rained, but we stayed because we were tired."
    ask("import", "p.discotool", write("en.txt", text), "--lang", "en")
    assert tagged(text) == ["but", "because"]
    ask("lexicon", "p.discotool", "--never", "But")
    assert tagged(text) == ["because"]
