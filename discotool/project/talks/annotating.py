"""The edits that an annotator makes to a talk's relations.

Each is one transaction and one undo step, and returns that step's changes, or None if it changed nothing.
"""

from typing import NamedTuple

from discotool.corpus.changes import Changes
from discotool.corpus.relations.origins import CURATOR, GAP
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.spans import Piece, Place, Span, overlaps, touches
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.store.edits.annotations import Edit
from discotool.store.edits.counterparts import link_to_source
from discotool.store.edits.writes import keeping_item, places_of, removing_item


class Reviewed(NamedTuple):
    changes: Changes | None
    sentences: int


def save(project: ProjectFile, talk: Talk, item: Item, relation: Relation, name: str) -> Changes | None:
    """Stores `relation` in place of `item`, even if it is unfinished. The changes hold the relation's id."""
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        (id_,) = edit.write([keeping_item(talk.id, item, relation)])
        if id_ and item.carried_from:
            link_to_source(edit, id_, item.carried_from)
        return edit.record(name, _places(talk, item, relation), relation_id=id_)


def remove(project: ProjectFile, talk: Talk, item: Item) -> Changes | None:
    """Deletes a relation, or rejects a proposal so that it is not offered again."""
    if item.accepted:
        name = "Delete the relation"
    elif item.origin == GAP:
        name = "Leave the gap without a relation"
    else:
        name = "Reject the proposal"
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        edit.write([removing_item(talk.id, item)])
        return edit.record(name, _places(talk, item), relation_id=item.id if item.is_stored else None)


def piece_of(item: Item) -> Piece:
    """Returns the piece of text by which an item is found again, as a proposal has no lasting id.

    A proposal without a signal is known by both its arguments, since a signal may begin where its Arg2 does.
    """
    if item.is_stored or item.relation.signal:
        return item.relation.anchor
    return hull(item.place) or item.relation.anchor


def mark_reviewed(project: ProjectFile, talk: Talk, upto: int, *, sparing: Span = ()) -> Reviewed:
    """Marks the sentences up to the offset `upto` as reviewed for all relations.

    Sentences that overlap `sparing` are skipped.
    """
    reviews = talk.sentence_reviews[: talk.outline.sentence_index(upto) + 1]
    done = Status.REVIEWED, Covers.ALL
    extents = [
        (review.start, review.end)
        for review in reviews
        if review.status != Status.DISCARDED
        and (review.status, review.covers) != done
        and not overlaps(((review.start, review.end),), sparing)
    ]
    name = f"Mark {counted(len(extents), 'sentence')} as reviewed"
    return Reviewed(_set_status(project, talk, extents, Status.REVIEWED, name), len(extents))


def reopen(project: ProjectFile, talk: Talk, piece: Piece) -> Changes | None:
    """Makes the sentences at `piece` unseen again. Their relations stay."""
    extents = [extent for extent in talk.outline.extents if touches(extent, piece)]
    return _set_status(project, talk, extents, Status.UNSEEN, "Reopen sentences")


def _places(talk: Talk, item: Item, *changed: Relation) -> list[Place]:
    """Returns the places of a step on `item`. Undo and redo go to the first."""
    start, end = piece_of(item)
    if item.origin == CURATOR and not item.is_stored:
        # A relation made by hand decides no proposal, so undo must find none.
        end = start
    return list(dict.fromkeys([(talk.id, start, end), *places_of(talk.id, item.relation, *changed)]))


def _set_status(
    project: ProjectFile, talk: Talk, extents: list[Piece], status: Status, name: str
) -> Changes | None:
    if not extents:
        return None
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        for extent in extents:
            edit.set_status((talk.id, *extent), status, Covers.ALL)
        return edit.record(name, [(talk.id, extents[0][0], extents[-1][1])])
