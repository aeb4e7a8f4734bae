"""Every kind of edit, mixed, is undone and redone across restarts."""

import json
import re
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from helpers import CONTRAST, RESULT, Script, all_pairs, parallel_project, talk_of, tok
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.concordance import Query
from discotool.corpus.text.bitext import parted
from discotool.project import history
from discotool.project.checking import check
from discotool.project.documents import document_edits
from discotool.project.documents.document_edits import DocumentUpdate
from discotool.project.exporting import ExportRequest, export
from discotool.project.file import schemes
from discotool.project.file.layers import annotated_documents
from discotool.project.file.opening import open_project
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import curating, suggesting
from discotool.project.pairs.grouping import GroupedReview
from discotool.project.search import bulk_editing, searching
from discotool.project.talks import annotating, pairing, recutting
from discotool.project.talks.talk_views import TalkView, pairings
from discotool.project.team import adjudicating, handing_out, merging

SOURCE = "It raind, so we left 𠮷.\r\nThe end came: so it goes.\r\nBye now."
TARGET = "Yağdı, yani gittik.\nSon geldi: yani öyle.\nHoşça kal."
SCRIPT = Script({"so": RESULT}, {"so": "yani", "left": "gittik"})


def in_pairs(db, side, at, length):
    if not (pairs := all_pairs(db)):
        return
    pair = pairs[at % len(pairs)]
    side, words = side % len(pair.sides), [one.tokens[length % len(one.tokens)] for one in pair.sides]
    yield curating.accept_pair, pair
    yield curating.discard_pair, pair
    yield curating.reopen_pair, pair
    yield curating.add, pair, side, words[side]
    yield curating.add_colon, pair, side, at
    if len(words) > 1:
        yield curating.toggle_link, pair, *words
    for mark in [mark for match in match_pair(pair) for mark in match.marks][side:][:1]:
        yield curating.reject, pair, [mark]
        yield curating.set_sense, pair, [mark], CONTRAST
        yield curating.resize, pair, mark, words[mark.side]
        yield curating.toggle_piece, pair, mark, words[mark.side]


def in_talk(db, side, at, length):
    if (1, 2) not in pairings(db, 1):
        return
    talk_view = TalkView(db, (1, 2))
    talk, items = talk_view.talk_side(side).talk, talk_view.talk_side(side).items
    start = talk.outline.words[at % len(talk.outline.words)][0]
    piece, row = (start, min(start + length, len(talk.text))), at % len(talk_view.rows)
    halves = parted(talk_view.rows[row], (start, start), [one.extents for one in talk_view.outlines])
    yield recutting.correct, talk, piece, "x y"[: length % 4]
    yield recutting.make_word, talk, piece
    yield recutting.toggle_sentence_break, talk, start
    yield pairing.merge_rows, (1, 2), talk_view.rows[row : row + 2]
    yield pairing.split_row, (1, 2), talk_view.rows[row], halves
    yield annotating.mark_reviewed, talk, start
    for item in items[at % (len(items) or 1) :][:1]:
        yield annotating.save, talk, item, item.relation.with_span("arg1", (piece,)), "Set"
        yield annotating.remove, talk, item


def in_bulk(db, side, at, length):
    review, hits = GroupedReview(db), searching.search(db, Query(text=("so", "yani")[side]))
    yield bulk_editing.apply, bulk_editing.plan(db, hits, list(bulk_editing.Verb)[2 + at % 3], CONTRAST)
    yield schemes.set_scheme, schemes.read_scheme(("PDTB-3", "TED-MDB")[side])
    yield merging.merge, [db.path.with_name("b.discotool")]
    yield (adjudicating.take_agreed,)
    for group, _ in review.groups()[:1]:
        yield (lambda _, group=group: review.decide(group, review.members(group)),)
    for work in annotated_documents(db)[side:][:1]:
        for case in work.cases[:1]:
            yield adjudicating.rule, work, case, case.fullest


def with_documents(db, side, at, length):
    def add(db, files, **options):
        paths = [db.path.with_name(name) for name in files]
        for path in paths:
            path.write_text(files[path.name], encoding="utf-8")
        import_paths(db, ImportRequest(paths=paths, languages=[path.stem for path in paths], **options))

    german, split = "Es regnete.\nEnde.\nTschüss.", (None, "dev")[side]
    words = " ".join("*so" if word == "so" else word for word in re.findall(r"\w+|\S", SOURCE))
    yield partial(add, split=split), {"en.txt": SOURCE, "de.txt": german}
    yield add, {"en.txt": SOURCE + "\nOne more, so.", "tr.txt": TARGET + "\nBir daha."}
    yield add, {"de.txt": german}
    yield partial(add, as_suggestions=bool(side)), {"en.tok": tok(words)}
    yield merging.merge, [db.path.with_name("b.discotool")]
    yield document_edits.split_corpus, (length, 1, 1), at
    if ids := [one.id for one in document_edits.summaries(db)]:
        chosen = [ids[at % len(ids)]]
        yield document_edits.remove, chosen
        yield document_edits.remove, ids[side:][:2]
        yield document_edits.change, chosen, DocumentUpdate(name=f"n{at}", metadata={"cycle": str(length)})
        yield document_edits.change, chosen, DocumentUpdate(language="pt", split="test")


def state(db):
    """Everything in the JSON export but what only ever rises, tombstones, and the models' output."""
    export(db, ExportRequest(output=db.path.with_suffix(".jsonl"), format="jsonl", overwrite=True))
    about, *documents = map(json.loads, db.path.with_suffix(".jsonl").read_bytes().splitlines())
    for document in documents:
        document["relations"] = [r | {"revision": 0} for r in document["relations"] if not r["deleted"]]
        document["suggestions"] = [one for one in document["suggestions"] if one["origin"] == "import"]
        document["pairs"] = [
            [value for key, value in pair.items() if key.startswith(("source", "target", "status", "link_"))]
            + (pair["links"] if pair["aligner"] == "import" else ["for the aligner"])
            for pair in document["pairs"]
        ]
    assert check(db).figures["damage"] == []
    queue = [(pair.id, pair.status, [side.extent for side in pair.sides]) for pair in all_pairs(db)]
    return about, documents, queue


def links_file(folder):
    (folder / "links").write_text("1-0 2-1 4-2\n1-0 2-1 3-2 5-3\n0-0 1-1\n", encoding="utf-8")
    return folder / "links"


def linked_words(db):
    return {
        (source.text_of((source.tokens[i],)), target.text_of((target.tokens[j],)))
        for pair in all_pairs(db)
        for i, j in pair.word_links
        for source, target in [pair.sides]
    }


def join(db):
    recutting.toggle_sentence_break(db, talk_of(db), talk_of(db).text.index("The end"))


def merge_rows(db):
    pairing.merge_rows(db, (1, 2), TalkView(db, (1, 2)).rows[:2])


def split_rows(db):
    rows = TalkView(db, (1, 2)).rows[:2]
    merge_rows(db)
    pairing.split_row(db, (1, 2), TalkView(db, (1, 2)).rows[0], [row.extents for row in rows])


def delete_first_word(db):
    recutting.correct(db, talk_of(db), (0, 2), "")


def unpair(db):
    row = TalkView(db, (1, 2)).rows[2]
    source, target = row.extents
    pairing.split_row(db, (1, 2), row, [(source, None), (None, target)])


@pytest.mark.parametrize("edit", [join, merge_rows, split_rows, delete_first_word, unpair])
def test_imported_links_stay_with_their_words_and_undo_brings_back_the_rest(tmp_path, edit):
    with parallel_project(tmp_path, SOURCE, TARGET, SCRIPT, links=links_file(tmp_path)) as db:
        first, start, links = state(db), history.next_step(db), linked_words(db)
        edit(db)
        suggesting.suggest(db, SCRIPT)
        last = state(db)
        assert links - linked_words(db) == ({("Bye", "Hoşça"), ("now.", "kal.")} if edit is unpair else set())
        while history.next_step(db) != start:
            history.undo(db)
        assert state(db) == first
        while history.undo(db, redo=True):
            pass
        assert state(db) == last


NUMBERS = st.integers(0, 1), st.integers(0, 40), st.integers(1, 9)


@pytest.mark.slow
@pytest.mark.parametrize("has_links", [False, True])
@settings(max_examples=12, phases=[Phase.generate])
@given(
    st.lists(
        st.tuples(
            st.sampled_from([in_pairs, in_talk, in_bulk, with_documents]), st.integers(0, 30), *NUMBERS
        ),
        min_size=4,
        max_size=12,
    )
)
def test_any_edits_undone_give_the_first_state_and_redone_the_last_also_after_restarts(has_links, steps):
    with TemporaryDirectory() as folder:
        links = links_file(Path(folder)) if has_links else None
        with parallel_project(Path(folder), SOURCE, TARGET, SCRIPT, links=links) as db:
            handing_out.hand_out(db, Path(folder, "b.discotool"), "B", [1])
            with closing(open_project(Path(folder, "b.discotool"))) as other:
                curating.accept_pair(other, all_pairs(other)[0])
            first, start = state(db), history.next_step(db)
            for edits, kind, *numbers in steps:
                possible = list(edits(db, *numbers)) or [(history.next_step,)]
                edit, *arguments = possible[kind % len(possible)]
                with suppress(DiscotoolError):
                    edit(db, *arguments)
            last = state(db)
        for redo, expected in ((False, first), (True, last)):
            with closing(open_project(db.path)) as db:
                while (redo or history.next_step(db) != start) and history.undo(db, redo=redo):
                    pass
                assert state(db) == expected
