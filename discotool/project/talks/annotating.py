"""The edits that an annotator makes to a talk's relations. Each is one transaction and one undo step."""

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.spans import Piece, Span, overlaps, touches
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.store.edits.annotations import Edit
from discotool.store.edits.writes import keeping_item, places_of, removing_item


def save(project: ProjectFile, talk: Talk, item: Item, relation: Relation, name: str) -> int:
    """Stores `relation` in place of `item`, even if it is unfinished, and returns its id."""
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        (id_,) = edit.write([keeping_item(talk.id, item, relation)])
        assert id_
        edit.record(name, places_of(talk.id, relation, item.relation), relation_id=id_)
    return id_


def remove(project: ProjectFile, talk: Talk, item: Item) -> None:
    """Deletes a relation, or rejects a proposal so that it is not offered again."""
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        edit.write([removing_item(talk.id, item)])
        name, id_ = ("Delete the relation", item.id) if item.accepted else ("Reject the proposal", None)
        edit.record(name, places_of(talk.id, item.relation), relation_id=id_)


def mark_reviewed(project: ProjectFile, talk: Talk, upto: int, *, sparing: Span = ()) -> int:
    """Marks the sentences up to the offset `upto` as reviewed for all relations, and returns how many.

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
    _set_status(
        project, talk, extents, Status.REVIEWED, f"Mark {counted(len(extents), 'sentence')} as reviewed"
    )
    return len(extents)


def reopen(project: ProjectFile, talk: Talk, piece: Piece) -> None:
    """Makes the sentences at `piece` unseen again. Their relations stay."""
    extents = [extent for extent in talk.outline.extents if touches(extent, piece)]
    _set_status(project, talk, extents, Status.UNSEEN, "Reopen sentences")


def _set_status(project: ProjectFile, talk: Talk, extents: list[Piece], status: Status, name: str) -> None:
    if not extents:
        return
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        for extent in extents:
            edit.set_status((talk.id, *extent), status, Covers.ALL)
        edit.record(name, [(talk.id, extents[0][0], extents[-1][1])])
