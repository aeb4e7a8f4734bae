"""The edits that a curator makes to a pair. Each is one transaction and one undo step.

Each edit acts on the pair as it was shown, so a suggestion that arrives a moment later is never accepted
unseen. Each returns the step's changes, whose place is the connective's, or None if nothing changed.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import SOURCE, TARGET, Dispute, Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.origins import CURATOR, DISPUTE, State
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT, Relation, Role
from discotool.corpus.relations.reviews import Status
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import COLONS, Piece, Place, Span, clipped, overlaps, tidy, touches
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs import browsing
from discotool.store.edits import audits, writes
from discotool.store.edits.annotations import Edit
from discotool.store.pairs.loading import pairs_at, place_of
from discotool.store.team.disputes import require_undisputed

# Arg1 and Arg2 as they are on screen, by a connective's side and span.
ShownArguments = Mapping[tuple[int, Span], tuple[Span, Span]]


class _Gesture:
    """The writes of one step on a pair."""

    def __init__(self, edit: Edit, pair: Pair) -> None:
        self.edit = edit
        self._pair = pair
        # Set once the step has ended, unless it changed nothing.
        self.changes: Changes | None = None

    def save(self, mark: Mark, changed: Mark | None = None) -> None:
        side = self._pair.sides[mark.side]
        changed = changed or mark
        if mark.dispute:
            relation = _as_edited(mark.dispute.relation, side, mark, changed)
            self.edit.write([writes.keeping_item(side.document_id, _as_item(mark.dispute), relation)])
        else:
            self.edit.write(list(writes.keeping_mark(self.edit, side, mark, changed)))

    def reject(self, mark: Mark) -> None:
        side = self._pair.sides[mark.side]
        if mark.dispute:
            self.edit.write([writes.removing_item(side.document_id, _as_item(mark.dispute))])
        else:
            self.edit.write(list(writes.rejecting_mark(self.edit, side, mark.span)))

    def set_status(self, side: Side, status: Status) -> None:
        if side.status != status:
            self.edit.set_status(place_of(side), status)


def _as_item(dispute: Dispute) -> Item:
    """Returns the dispute as Talk has it, so that the same writes settle it."""
    return Item(dispute.relation, State.SUGGESTED, DISPUTE, id=dispute.relation_id)


def _as_edited(relation: Relation, side: Side, mark: Mark, changed: Mark) -> Relation:
    """Returns the whole relation that `mark` shows a part of, with the changes that make it `changed`."""
    if changed.span != mark.span:
        beyond = (piece for piece in relation.signal if not touches(piece, side.extent))
        relation = replace(relation, signal=tuple(sorted((*beyond, *changed.span))))
    arg1, arg2 = changed.shown_arguments or changed.arguments
    return replace(
        relation,
        type=changed.type,
        senses=tuple(dict.fromkeys(changed.senses)),
        arg1=arg1,
        arg2=arg2,
        note=changed.note,
        unsure=changed.unsure,
    )


@contextmanager
def _gesture(project: ProjectFile, pair: Pair, name: str, at: Place | None = None) -> Iterator[_Gesture]:
    """`at` is where in the pair the step is made, and so where an undo returns to."""
    sentences = [place_of(side) for side in pair.sides]
    with project.store.gesture() as connection:
        gesture = _Gesture(Edit(connection, project.store.annotator), pair)
        yield gesture
        gesture.changes = gesture.edit.record(name, [at, *sentences] if at else sentences, pair_id=pair.id)


def _place(pair: Pair, mark: Mark) -> Place:
    start, end = mark.span[0]
    return pair.sides[mark.side].document_id, start, end


def _quoted(pair: Pair, side: int, span: Span) -> str:
    return f"“{pair.sides[side].text_of(span)}”"


def _named(pair: Pair, mark: Mark) -> str:
    return _quoted(pair, mark.side, mark.span)


def _with_shown(mark: Mark, shown: ShownArguments | None) -> Mark:
    return replace(mark, shown_arguments=(shown or {}).get((mark.side, mark.span)))


def _change(project: ProjectFile, pair: Pair, name: str, mark: Mark, changed: Mark) -> Changes | None:
    with _gesture(project, pair, name, _place(pair, changed)) as gesture:
        gesture.save(mark, changed)
    return gesture.changes


def accept_pair(project: ProjectFile, pair: Pair, arguments: ShownArguments | None = None) -> Changes | None:
    """Accepts all but the tentative proposals on the curated sides, and marks those sides as reviewed."""
    numbers = _curated_sides(pair)
    sides = [pair.sides[number] for number in numbers]
    if pair.queue_status == Status.DISCARDED:
        raise DiscotoolError("This pair is discarded. Reopen it first.")
    with _gesture(project, pair, f"Accept {_title(pair)}") as gesture:
        edit = gesture.edit
        sentences = [(side.document_id, (side.extent,)) for side in sides]
        require_undisputed(edit.connection, edit.annotator, sentences)
        marks = (mark for match in match_pair(pair) for mark in match.sure if mark.side in numbers)
        sure = (_with_shown(mark, arguments) for mark in marks)
        edit.write([w for mark in sure for w in writes.keeping_mark(edit, pair.sides[mark.side], mark, mark)])
        for side in sides:
            gesture.set_status(side, Status.REVIEWED)
        evidence = [side.language for number, side in enumerate(pair.sides) if number not in numbers]
        audits.note_checked(edit, pair.id, evidence)
    return gesture.changes


def discard_pair(project: ProjectFile, pair: Pair) -> Changes | None:
    numbers = _curated_sides(pair)
    if pair.has_evidence_side and any(browsing.sharing(pair, number) for number in numbers):
        raise DiscotoolError(
            "This sentence has another translation, which would be discarded with it. "
            "To discard only this pair, curate both languages."
        )
    with _gesture(project, pair, f"Discard {_title(pair)}") as gesture:
        for side in numbers if pair.has_evidence_side else _unshared_sides(gesture.edit, pair):
            gesture.set_status(pair.sides[side], Status.DISCARDED)
    return gesture.changes


def reopen_pair(project: ProjectFile, pair: Pair) -> Changes | None:
    """Makes the pair unseen again. Its accepted connectives stay."""
    numbers = _curated_sides(pair)
    with _gesture(project, pair, f"Reopen {_title(pair)}") as gesture:
        if not pair.has_evidence_side:
            discarded = [n for n, side in enumerate(pair.sides) if side.status == Status.DISCARDED]
            numbers = discarded or _unshared_sides(gesture.edit, pair)
        for side in numbers:
            gesture.set_status(pair.sides[side], Status.UNSEEN)
    return gesture.changes


def _curated_sides(pair: Pair) -> list[int]:
    if not pair.curated_sides:
        raise DiscotoolError(
            f"Nothing was saved, as you are curating {pair.curated_language} alone, and this row has none."
        )
    return pair.curated_sides


def _title(pair: Pair) -> str:
    return f"pair {pair.id} in {pair.curated_language}" if pair.has_evidence_side else f"pair {pair.id}"


def _unshared_sides(edit: Edit, pair: Pair) -> list[int]:
    """Returns the sides whose sentence is in no other pair. If both are shared, returns the last side."""
    unshared = [
        n for n, side in enumerate(pair.sides) if len(pairs_at(edit.connection, [place_of(side)])) == 1
    ]
    return unshared or [len(pair.sides) - 1]


def other_translations(project: ProjectFile, pair: Pair, side: int) -> list[str]:
    """The languages of the other pairs that a change to this side's connectives would reach."""
    # A sentence that is curated alone is the same work beside each of its translations.
    if pair.has_evidence_side and side in pair.curated_sides:
        return []
    others = browsing.sharing(pair, side)
    # If this is the only reviewed pair with the sentence, what was accepted there belongs to this pair.
    if pair.status.curated and not any(other.status.curated for other in others):
        return []
    document_id = pair.sides[side].document_id
    sides = (facing for other in others for facing in other.sides)
    return sorted({facing.language for facing in sides if facing.document_id != document_id})


def accept(
    project: ProjectFile, pair: Pair, marks: Sequence[Mark], arguments: ShownArguments | None = None
) -> Changes | None:
    name = f"Accept {' and '.join(_named(pair, mark) for mark in marks)}"
    with _gesture(project, pair, name, _place(pair, marks[0])) as gesture:
        for mark in marks:
            gesture.save(_with_shown(mark, arguments))
    return gesture.changes


def reject(project: ProjectFile, pair: Pair, marks: Sequence[Mark]) -> Changes | None:
    name = f"Reject {' and '.join(_named(pair, mark) for mark in marks)}"
    with _gesture(project, pair, name, _place(pair, marks[0])) as gesture:
        for mark in marks:
            gesture.reject(mark)
    return gesture.changes


def deny_counterpart(
    project: ProjectFile, pair: Pair, mark: Mark, counterpart: Mark | None
) -> Changes | None:
    """Accepts `mark` as having no counterpart. A projected counterpart is rejected; a tagged one stays."""
    with _gesture(project, pair, f"No counterpart for {_named(pair, mark)}", _place(pair, mark)) as gesture:
        gesture.save(mark)
        gesture.edit.deny_counterpart(pair.sides[mark.side], mark.span, pair.sides[1 - mark.side])
        if counterpart and counterpart.state == State.PROJECTED:
            gesture.reject(counterpart)
    return gesture.changes


def set_sense(project: ProjectFile, pair: Pair, marks: Sequence[Mark], sense: str) -> Changes | None:
    name = f"Set the sense of {_named(pair, marks[0])}"
    with _gesture(project, pair, name, _place(pair, marks[0])) as gesture:
        for mark in marks:
            gesture.save(mark, replace(mark, sense=sense))
    return gesture.changes


def set_arguments(
    project: ProjectFile, pair: Pair, mark: Mark, arguments: tuple[Span, Span], edited: Role
) -> Changes | None:
    """Stores Arg1 and Arg2, of which the curator has selected the one that is `edited`."""
    name = f"Set {edited.label} of {_named(pair, mark)}"
    return _change(project, pair, name, mark, replace(mark, shown_arguments=arguments))


def set_type(project: ProjectFile, pair: Pair, mark: Mark, kind: str) -> Changes | None:
    return _change(project, pair, f"Make {_named(pair, mark)} {kind}", mark, replace(mark, type=kind))


def set_note(project: ProjectFile, pair: Pair, mark: Mark, note: str) -> Changes | None:
    return _change(project, pair, f"Change the note on {_named(pair, mark)}", mark, replace(mark, note=note))


def toggle_unsure(project: ProjectFile, pair: Pair, mark: Mark) -> Changes | None:
    name = f"Mark {_named(pair, mark)} as {'sure' if mark.unsure else 'unsure'}"
    return _change(project, pair, name, mark, replace(mark, unsure=not mark.unsure))


def add(project: ProjectFile, pair: Pair, side: int, piece: Piece, kind: str = EXPLICIT) -> Changes | None:
    """Marks `piece` as a connective. Its sense then comes from its counterpart or from the model."""
    span = _checked(pair, side, (piece,))
    mark = Mark(side=side, span=span, state=State.ACCEPTED, type=kind, origin=CURATOR)
    return _change(project, pair, f"Add {_named(pair, mark)}", mark, mark)


def add_colon(project: ProjectFile, pair: Pair, side: int, near: int) -> Changes | None:
    """Marks the colon nearest to the offset `near` as an AltLex.

    If this side has no unmarked colon, one on the other side is used, unless that is only evidence.
    """
    for number in dict.fromkeys([side, *pair.curated_sides]):
        searched = pair.sides[number]
        done = {mark.span for mark in searched.accepted if mark.type == ALTLEX}
        colons = [
            at
            for at in range(*searched.extent)
            if searched.text[at] in COLONS and ((at, at + 1),) not in done
        ]
        if colons:
            break
    else:
        raise DiscotoolError("There is no colon left to mark here.")
    # A colon between digits is a time or a score.
    at = min(colons, key=lambda at: (searched.text[at - 1 : at + 2 : 2].isdigit(), abs(at - near)))
    span = ((at, at + 1),)
    known = next((mark for mark in searched.accepted if mark.span == span), None)
    mark = known or Mark(side=number, span=_checked(pair, number, span), state=State.ACCEPTED, origin=CURATOR)
    scheme = project_scheme(project)
    changed = replace(mark, type=ALTLEX, sense=mark.sense or scheme.nearest(scheme.colon_sense))
    return _change(project, pair, "Make the colon an AltLex", mark, changed)


def resize(project: ProjectFile, pair: Pair, mark: Mark, piece: Piece) -> Changes | None:
    """`piece` replaces the pieces of `mark` that it touches, or all of them if it touches none."""
    others = [part for part in mark.span if not touches(part, piece)] if overlaps(mark.span, (piece,)) else []
    span = _checked(pair, mark.side, (*others, piece), mark)
    return _change(
        project, pair, f"Resize to {_quoted(pair, mark.side, span)}", mark, replace(mark, span=span)
    )


def toggle_piece(project: ProjectFile, pair: Pair, mark: Mark, piece: Piece) -> Changes | None:
    """Adds `piece` to `mark`, absorbing any connective there, or removes it if it is one of several."""
    side = pair.sides[mark.side]
    absorbed = [other for other in side.marks if other.span != mark.span and overlaps(other.span, (piece,))]
    if piece in mark.span and len(mark.span) > 1:
        span, name = tuple(part for part in mark.span if part != piece), "Remove the piece"
    else:
        pieces = (*mark.span, piece, *(part for other in absorbed for part in other.span))
        span, name = tidy(clipped(pieces, side.extent), side.text, join=True), "Add the piece"
    if span == mark.span:
        raise DiscotoolError("Select the other piece first, then add it to the connective in focus.")
    changed = replace(mark, span=span)
    name += f" {_quoted(pair, mark.side, (piece,))}"
    with _gesture(project, pair, name, _place(pair, changed)) as gesture:
        for other in absorbed:
            gesture.reject(other)
        gesture.save(mark, changed)
    return gesture.changes


def toggle_link(project: ProjectFile, pair: Pair, source: Piece, target: Piece) -> Changes | None:
    """Links the words in `source` to those in `target`, or unlinks them if any are linked."""
    present = [link for link in pair.links if touches(link[SOURCE], source) and touches(link[TARGET], target)]
    words = [
        [t for t in side.tokens if touches(t, piece)]
        for side, piece in zip(pair.sides, (source, target), strict=True)
    ]
    links: list[Link] = present or [(left, right) for left in words[SOURCE] for right in words[TARGET]]
    ends = f"{_quoted(pair, SOURCE, (source,))} and {_quoted(pair, TARGET, (target,))}"
    at = pair.sides[SOURCE].document_id, source[0], source[1]
    with _gesture(project, pair, f"{'Unlink' if present else 'Link'} {ends}", at) as gesture:
        edit = gesture.edit
        for link in links:
            edit.set_link(pair.id, link, present=not present)
        if not present:
            edit.allow_counterpart(pair.sides[SOURCE], (source,), pair.sides[TARGET])
            edit.allow_counterpart(pair.sides[TARGET], (target,), pair.sides[SOURCE])
    return gesture.changes


def _checked(pair: Pair, side: int, pieces: Span, resized: Mark | None = None) -> Span:
    text = pair.sides[side]
    span = tidy(clipped(pieces, text.extent), text.text)
    if not span:
        raise DiscotoolError("Select some text first.")
    for other in text.accepted:
        if overlaps(other.span, span) and not (resized and resized.span == other.span):
            raise DiscotoolError(
                f"{_quoted(pair, side, other.span)} is a connective already. Resize or reject it."
            )
    return span
