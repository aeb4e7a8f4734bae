"""Where the curator is within a pair: the side, the selections, and the connective in focus."""

from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.pair import Flag, Mark, Pair
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.origins import State
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.spans import Piece, Place, Span, overlaps, touches, without
from discotool.gui.widgets.selection import Selection, words


class Cursor:
    def __init__(self, pair: Pair) -> None:
        self.side = pair.leading_side
        self.selections = [Selection(words(side)[0]) for side in pair.sides]
        # The connective last gone to. It keeps the focus while the selection looks for its other piece.
        self._anchor: tuple[int, Span] | None = None
        # Accepted before the curator came to this pair, and not yet warned about.
        self.earlier = {mark.relation_id for side in pair.sides for mark in side.accepted}
        self.update(pair)
        self.go_to_first()

    def update(self, pair: Pair) -> None:
        self.pair = pair
        self.matches = match_pair(pair)
        self.marks = [mark for match in self.matches for mark in match.marks]
        # The others are evidence, which a key acts on only once the curator has gone to it.
        self.curated_marks = [mark for mark in self.marks if mark.side in pair.curated_sides]

    def is_at_hand(self, mark: Mark) -> bool:
        """Whether the mark is on a side that is curated, or on the one that the curator has gone to."""
        return mark.side == self.side or mark.side in self.pair.curated_sides

    @property
    def selection(self) -> Selection:
        return self.selections[self.side]

    @property
    def anchored(self) -> Mark | None:
        if self._anchor is None:
            return None
        mark = self.mark_at(*self._anchor)
        if mark is None or not self.is_at_hand(mark):
            return None
        # A faint proposal may come to light where another was rejected.
        return None if mark.faint and mark.span != self._anchor[1] else mark

    @property
    def focus(self) -> Mark | None:
        """The selected connective, or else the one last gone to.

        A connective does not take the focus by lying in a longer selection, which may be an argument of
        another. Nor does a faint proposal by being selected.
        """
        selected = self._selected_mark
        if selected is None or selected.faint:
            return self.anchored
        if without((self.selection.piece,), (hull(selected.span) or selected.span[0],)):
            return self.anchored or selected
        return selected

    @property
    def focus_on_this_side(self) -> Mark | None:
        """The connective on the selection's side: the focus, its counterpart, or else the only one."""
        if (focus := self.focus) and focus.side == self.side:
            return focus
        if (counterpart := self.counterpart) and not counterpart.faint:
            return counterpart
        here = [mark for mark in self.noticeable if mark.side == self.side]
        return here[0] if len(here) == 1 else None

    @property
    def is_selection_within(self) -> bool:
        """Whether all of the selection lies in the pair, and none in the sentences around it."""
        return not without((self.selection.piece,), (self.pair.sides[self.side].extent,))

    @property
    def noticeable(self) -> list[Mark]:
        """The marks at hand that are not faint."""
        return [mark for mark in self.marks if not mark.faint and self.is_at_hand(mark)]

    @property
    def _selected_mark(self) -> Mark | None:
        return self.mark_at(self.side, (self.selection.piece,))

    @property
    def match(self) -> Match | None:
        focus = self.focus
        return next((match for match in self.matches if focus in match.marks), None)

    @property
    def counterpart(self) -> Mark | None:
        return self.counterpart_of(self.focus) if self.focus else None

    @property
    def companion(self) -> Mark | None:
        """The counterpart, if a key that is pressed on the focus decides it too."""
        return None if self.pair.has_evidence_side else self.undisputed_counterpart

    @property
    def undisputed_counterpart(self) -> Mark | None:
        """The counterpart, unless it or the focus is a dispute, which is decided alone."""
        focus = self.focus
        other = self.counterpart
        return other if focus and other and not (focus.dispute or other.dispute) else None

    def counterpart_of(self, mark: Mark) -> Mark | None:
        return next((match.on(1 - mark.side) for match in self.matches if mark in match.marks), None)

    @property
    def next_tentative(self) -> Mark | None:
        """The tentative mark nearest to hand: selected, in focus, its counterpart, or else the first."""
        others = (
            mark for mark in (self.counterpart, *self.noticeable, *self.marks) if mark in self.curated_marks
        )
        in_order = self._selected_mark, self.focus, *others
        return next((mark for mark in in_order if mark and mark.tentative), None)

    @property
    def to_take(self) -> list[Mark]:
        """The next tentative mark and its undecided counterpart, unless that is only a faint projection."""
        if (mark := self.next_tentative) is None:
            return []
        other = self.counterpart_of(mark)
        if (
            other is None
            or self.pair.has_evidence_side
            or other.accepted
            or other.dispute
            or (other.faint and other.state == State.PROJECTED)
        ):
            return [mark]
        return [mark, other]

    def mark_at(self, side: int, span: Span) -> Mark | None:
        near = [mark for mark in self.marks if mark.side == side and overlaps(mark.span, span)]
        return next((mark for mark in near if mark.span == span), near[0] if near else None)

    def nearest_mark(self) -> Mark | None:
        """Returns the mark on this side to join or resize: the anchored one, else the closest unselected."""
        if (anchored := self.anchored) and anchored.side == self.side:
            return anchored
        piece = self.selection.piece
        on_this_side = [mark for mark in self.noticeable if mark.side == self.side]
        return min(
            on_this_side,
            key=lambda m: (m.span == (piece,), min(abs(p[0] - piece[0]) for p in m.span)),
            default=None,
        )

    def select(self, side: int, selection: Selection) -> None:
        self.side = side
        self.selections[side] = selection

    def hold(self, mark: Mark | None) -> None:
        """Gives `mark` the focus, and leaves the selection where it is."""
        self._anchor = (mark.side, mark.span) if mark else None

    def go_to(self, side: int, span: Span) -> None:
        """Focuses the connective at `span`, and selects its counterpart on the other side."""
        self._anchor = side, span
        self.select(side, Selection(span[0]))
        if counterpart := self.counterpart:
            self.selections[counterpart.side] = Selection(counterpart.span[0])

    def go_to_first(self) -> None:
        """Goes to a dispute, else to the first sure proposal that needs a look, else to a noticeable mark."""

        def urgency(match: Match) -> tuple[bool, ...]:
            marks = self._curated_in(match)
            sure = [mark for mark in marks if not mark.tentative]
            return (
                not any(mark.dispute for mark in marks),
                not sure,
                all(mark.accepted for mark in sure),
                all(mark.accepted and mark.has_arguments for mark in sure),
                Flag.AGREE in match.flags,
            )

        if matches := list(filter(self._is_noticeable, self.matches)):
            self._go_to_match(min(matches, key=urgency))

    def go_to_place(self, place: Place) -> None:
        """Goes to where a step was made: a connective, the words that were one, or the whole pair."""
        document_id, start, end = place
        for number, side in enumerate(self.pair.sides):
            if (
                side.document_id == document_id
                and side.extent != (start, end)
                and touches(side.extent, (start, end))
            ):
                if mark := self.mark_at(number, ((start, end),)):
                    self.go_to(number, mark.span)
                else:
                    self._anchor = None
                    self.select(number, Selection((max(start, side.extent[0]), min(end, side.extent[1]))))
                return
        self.go_to_first()

    def step(self, by: int, *, to_faint: bool = True) -> None:
        match = self.match
        matches = [
            other
            for other in self.matches
            if self._curated_in(other) and (to_faint or other is match or self._is_noticeable(other))
        ]
        if matches:
            index = matches.index(match) + by if match and match in matches else min(by, 0)
            self._go_to_match(matches[index % len(matches)])

    def switch_side(self) -> None:
        """Lands on the counterpart, else on a linked word, else where that side was left."""
        piece: Piece = self.selection.piece
        other, counterpart = 1 - self.side, self.counterpart
        if counterpart and self.mark_at(self.side, (piece,)):
            self.go_to(other, counterpart.span)
        elif linked := self.pair.linked_words(self.side, (piece,)):
            self.select(other, Selection(self.pair.sides[other].tokens[linked[0]]))
        else:
            self.side = other

    def _go_to_match(self, match: Match) -> None:
        # Of two sides, the doubtful one is the likelier to be edited.
        mark = min(
            self._curated_in(match),
            key=lambda mark: (
                not mark.dispute,
                mark.faint,
                mark.tentative,
                mark.accepted,
                mark.accepted and mark.has_arguments,
                mark.state != State.PROJECTED,
                mark.side != self.side,
            ),
        )
        self.go_to(mark.side, mark.span)

    def _curated_in(self, match: Match) -> list[Mark]:
        return [mark for mark in match.marks if mark.side in self.pair.curated_sides]

    def _is_noticeable(self, match: Match) -> bool:
        return not all(mark.faint for mark in self._curated_in(match))
