"""The edits that a curator makes to a pair. Each is one transaction and one undo step.

Each edit acts on the pair as it was shown, so a suggestion that arrives a moment later is never accepted
unseen.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import SOURCE, TARGET, Mark, Pair, Side
from discotool.corpus.pairs.projection import match_pair
from discotool.corpus.relations.origins import CURATOR, State
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import COLONS, Piece, Span, clipped, overlaps, tidy, touches
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing
from discotool.store.core.settings import load_scheme
from discotool.store.edits import audits, writes
from discotool.store.edits.annotations import Edit
from discotool.store.pairs.loading import pairs_at, place_of

# Arg1 and Arg2 as they are on screen, by a connective's side and span.
ShownArguments = Mapping[tuple[int, Span], tuple[Span, Span]]


@contextmanager
def _gesture(project: ProjectFile, pair: Pair, name: str) -> Iterator[Edit]:
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        yield edit
        edit.record(name, [place_of(side) for side in pair.sides], pair_id=pair.id)


def _set_status(edit: Edit, side: Side, status: Status) -> None:
    if side.status != status:
        edit.set_status(place_of(side), status)


def _quoted(pair: Pair, side: int, span: Span) -> str:
    return f"“{pair.sides[side].text_of(span)}”"


def _save(edit: Edit, pair: Pair, mark: Mark, changed: Mark | None = None) -> None:
    edit.write(list(writes.keeping_mark(edit, pair.sides[mark.side], mark, changed or mark)))


def _reject(edit: Edit, pair: Pair, mark: Mark) -> None:
    edit.write(list(writes.rejecting_mark(edit, pair.sides[mark.side], mark.span)))


def _with_shown(mark: Mark, shown: ShownArguments | None) -> Mark:
    return replace(mark, shown_arguments=(shown or {}).get((mark.side, mark.span)))


def accept_pair(project: ProjectFile, pair: Pair, arguments: ShownArguments | None = None) -> None:
    """Accepts all proposals shown except the tentative ones, and marks both sentences as reviewed."""
    if pair.status == Status.DISCARDED:
        raise DiscotoolError("This pair is discarded. Reopen it first.")
    with _gesture(project, pair, f"Accept pair {pair.id}") as edit:
        sure = (_with_shown(mark, arguments) for match in match_pair(pair) for mark in match.sure)
        edit.write([w for mark in sure for w in writes.keeping_mark(edit, pair.sides[mark.side], mark, mark)])
        for side in pair.sides:
            _set_status(edit, side, Status.REVIEWED)
        audits.note_checked(edit, pair.id)


def discard_pair(project: ProjectFile, pair: Pair) -> None:
    with _gesture(project, pair, f"Discard pair {pair.id}") as edit:
        for side in _unshared_sides(edit, pair):
            _set_status(edit, pair.sides[side], Status.DISCARDED)


def reopen_pair(project: ProjectFile, pair: Pair) -> None:
    """Makes the pair unseen again. Its accepted connectives stay."""
    with _gesture(project, pair, f"Reopen pair {pair.id}") as edit:
        discarded = [n for n, side in enumerate(pair.sides) if side.status == Status.DISCARDED]
        for side in discarded or _unshared_sides(edit, pair):
            _set_status(edit, pair.sides[side], Status.UNSEEN)


def _unshared_sides(edit: Edit, pair: Pair) -> list[int]:
    """Returns the sides whose sentence is in no other pair. If both are shared, returns the last side."""
    unshared = [
        n for n, side in enumerate(pair.sides) if len(pairs_at(edit.connection, [place_of(side)])) == 1
    ]
    return unshared or [len(pair.sides) - 1]


def other_translations(project: ProjectFile, pair: Pair, side: int) -> list[str]:
    """The languages of the other pairs that a change to this side's connectives would reach."""
    others = browsing.sharing(project, pair, side)
    # If this is the only reviewed pair with the sentence, what was accepted there belongs to this pair.
    if pair.status.curated and not any(other.status.curated for other in others):
        return []
    sides = (other_side for other in others for other_side in other.sides)
    return sorted(
        {
            other_side.language
            for other_side in sides
            if other_side.document_id != pair.sides[side].document_id
        }
    )


def accept(
    project: ProjectFile, pair: Pair, marks: Sequence[Mark], arguments: ShownArguments | None = None
) -> None:
    with _gesture(project, pair, f"Accept {_quoted(pair, marks[0].side, marks[0].span)}") as edit:
        for mark in marks:
            _save(edit, pair, _with_shown(mark, arguments))


def reject(project: ProjectFile, pair: Pair, marks: Sequence[Mark]) -> None:
    with _gesture(project, pair, f"Reject {_quoted(pair, marks[0].side, marks[0].span)}") as edit:
        for mark in marks:
            _reject(edit, pair, mark)


def deny_counterpart(project: ProjectFile, pair: Pair, mark: Mark, counterpart: Mark | None) -> None:
    """Accepts `mark` as having no counterpart. A projected counterpart is rejected; a tagged one stays."""
    with _gesture(project, pair, f"No counterpart for {_quoted(pair, mark.side, mark.span)}") as edit:
        _save(edit, pair, mark)
        edit.deny_counterpart(pair.sides[mark.side], mark.span, pair.sides[1 - mark.side])
        if counterpart and counterpart.state == State.PROJECTED:
            _reject(edit, pair, counterpart)


def set_sense(project: ProjectFile, pair: Pair, marks: Sequence[Mark], sense: str) -> None:
    with _gesture(project, pair, f"Set the sense of {_quoted(pair, marks[0].side, marks[0].span)}") as edit:
        for mark in marks:
            _save(edit, pair, mark, replace(mark, sense=sense))


def set_type(project: ProjectFile, pair: Pair, mark: Mark, kind: str) -> None:
    with _gesture(project, pair, f"Make {_quoted(pair, mark.side, mark.span)} {kind}") as edit:
        _save(edit, pair, mark, replace(mark, type=kind))


def set_note(project: ProjectFile, pair: Pair, mark: Mark, note: str) -> None:
    with _gesture(project, pair, f"Change the note on {_quoted(pair, mark.side, mark.span)}") as edit:
        _save(edit, pair, mark, replace(mark, note=note))


def toggle_unsure(project: ProjectFile, pair: Pair, mark: Mark) -> None:
    name = f"Mark {_quoted(pair, mark.side, mark.span)} as {'sure' if mark.unsure else 'unsure'}"
    with _gesture(project, pair, name) as edit:
        _save(edit, pair, mark, replace(mark, unsure=not mark.unsure))


def add(project: ProjectFile, pair: Pair, side: int, piece: Piece, kind: str = EXPLICIT) -> Span:
    """Marks `piece` as a connective. Its sense then comes from its counterpart or from the model."""
    span = _checked(pair, side, (piece,))
    with _gesture(project, pair, f"Add {_quoted(pair, side, span)}") as edit:
        _save(edit, pair, Mark(side, span, State.ACCEPTED, kind, origin=CURATOR))
    return span


def add_colon(project: ProjectFile, pair: Pair, side: int, near: int) -> tuple[int, Span]:
    """Marks the colon nearest to the offset `near` as an AltLex, and returns its side and span.

    If this side has no unmarked colon, one on the other side is used.
    """
    for number in sorted(range(len(pair.sides)), key=lambda n: n != side):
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
    mark = known or Mark(number, _checked(pair, number, span), State.ACCEPTED, origin=CURATOR)
    with _gesture(project, pair, "Make the colon an AltLex") as edit:
        scheme = load_scheme(edit.connection)
        _save(
            edit,
            pair,
            mark,
            replace(mark, type=ALTLEX, sense=mark.sense or scheme.nearest(scheme.colon_sense)),
        )
    return number, span


def resize(project: ProjectFile, pair: Pair, mark: Mark, piece: Piece) -> Span:
    """`piece` replaces the pieces of `mark` that it touches, or all of them if it touches none."""
    others = [part for part in mark.span if not touches(part, piece)] if overlaps(mark.span, (piece,)) else []
    span = _checked(pair, mark.side, (*others, piece), mark)
    with _gesture(project, pair, f"Resize to {_quoted(pair, mark.side, span)}") as edit:
        _save(edit, pair, mark, replace(mark, span=span))
    return span


def toggle_piece(project: ProjectFile, pair: Pair, mark: Mark, piece: Piece) -> Span:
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
    with _gesture(project, pair, f"{name} {_quoted(pair, mark.side, (piece,))}") as edit:
        for other in absorbed:
            _reject(edit, pair, other)
        _save(edit, pair, mark, replace(mark, span=span))
    return span


def toggle_link(project: ProjectFile, pair: Pair, source: Piece, target: Piece) -> None:
    """Links the words in `source` to those in `target`, or unlinks them if any are linked."""
    present = [link for link in pair.links if touches(link[SOURCE], source) and touches(link[TARGET], target)]
    words = [
        [t for t in side.tokens if touches(t, piece)]
        for side, piece in zip(pair.sides, (source, target), strict=True)
    ]
    links: list[Link] = present or [(left, right) for left in words[SOURCE] for right in words[TARGET]]
    ends = f"{_quoted(pair, SOURCE, (source,))} and {_quoted(pair, TARGET, (target,))}"
    with _gesture(project, pair, f"{'Unlink' if present else 'Link'} {ends}") as edit:
        for link in links:
            edit.set_link(pair.id, link, present=not present)
        if not present:
            edit.allow_counterpart(pair.sides[SOURCE], (source,), pair.sides[TARGET])
            edit.allow_counterpart(pair.sides[TARGET], (target,), pair.sides[SOURCE])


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
