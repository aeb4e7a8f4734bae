"""Where the curator is within a pair: the side, the selections, and the connective in focus."""

from discotool.corpus.pairs.pair import Flag, Mark, Pair
from discotool.corpus.pairs.projection import Match, match_pair
from discotool.corpus.relations.origins import State
from discotool.corpus.text.spans import Piece, Span, overlaps
from discotool.gui.widgets.selection import Selection, words


class Cursor:
    def __init__(self, pair: Pair) -> None:
        self.side = 0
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

    @property
    def selection(self) -> Selection:
        return self.selections[self.side]

    @property
    def anchored(self) -> Mark | None:
        return self.mark_at(*self._anchor) if self._anchor else None

    @property
    def focus(self) -> Mark | None:
        return self.mark_at(self.side, (self.selection.piece,)) or self.anchored

    @property
    def match(self) -> Match | None:
        focus = self.focus
        return next((match for match in self.matches if focus in match.marks), None)

    @property
    def counterpart(self) -> Mark | None:
        focus, match = self.focus, self.match
        return match.on(1 - focus.side) if focus and match else None

    @property
    def next_tentative(self) -> Mark | None:
        """The one in focus, else its counterpart, else the first."""
        return next((m for m in (self.focus, self.counterpart, *self.marks) if m and m.tentative), None)

    def mark_at(self, side: int, span: Span) -> Mark | None:
        near = [mark for mark in self.marks if mark.side == side and overlaps(mark.span, span)]
        return next((mark for mark in near if mark.span == span), near[0] if near else None)

    def nearest_mark(self) -> Mark | None:
        """On this side, to join or resize: the anchored one, else the closest that is not selected."""
        if (anchored := self.anchored) and anchored.side == self.side:
            return anchored
        piece = self.selection.piece
        on_this_side = [mark for mark in self.marks if mark.side == self.side]
        return min(
            on_this_side,
            key=lambda m: (m.span == (piece,), min(abs(p[0] - piece[0]) for p in m.span)),
            default=None,
        )

    def select(self, side: int, selection: Selection) -> None:
        self.side = side
        self.selections[side] = selection

    def go_to(self, side: int, span: Span) -> None:
        """Focuses the connective at `span`, and selects its counterpart on the other side."""
        self._anchor = side, span
        self.select(side, Selection(span[0]))
        if counterpart := self.counterpart:
            self.selections[counterpart.side] = Selection(counterpart.span[0])

    def go_to_first(self) -> None:
        """To the first sure proposal that needs a look, else the first of all."""

        def urgency(match: Match) -> tuple[bool, bool, bool]:
            return not match.sure, all(mark.accepted for mark in match.sure), Flag.AGREE in match.flags

        if self.matches:
            self._go_to_match(min(self.matches, key=urgency))

    def step(self, by: int) -> None:
        if self.matches:
            match = self.match
            index = self.matches.index(match) + by if match else min(by, 0)
            self._go_to_match(self.matches[index % len(self.matches)])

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
            match.marks,
            key=lambda mark: (
                mark.tentative,
                mark.accepted,
                mark.state != State.PROJECTED,
                mark.side != self.side,
            ),
        )
        self.go_to(mark.side, mark.span)
