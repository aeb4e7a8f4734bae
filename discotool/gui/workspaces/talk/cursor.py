"""Where the annotator is in a talk: the side, the selections, and the relation in focus."""

from collections.abc import Callable
from dataclasses import replace

from discotool.corpus.relations.arguments import with_outer_edge_moved
from discotool.corpus.relations.offers import as_guessed
from discotool.corpus.relations.origins import GAP
from discotool.corpus.relations.passages import NOTHING, GapGuess
from discotool.corpus.relations.relation import Relation, Role
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.bitext import Row, hull
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece, Span, overlaps, token_range, touches
from discotool.gui.widgets.selection import Selection
from discotool.project.talks.annotating import piece_of
from discotool.project.talks.talk_views import TalkSide, TalkView


def is_gap(item: Item) -> bool:
    return item.origin == GAP and not item.accepted


def is_suggestion(item: Item) -> bool:
    return not item.accepted and item.origin != GAP


def is_unfinished(item: Item) -> bool:
    return item.accepted and bool(item.relation.lacks)


def is_open(item: Item) -> bool:
    return not item.accepted or is_unfinished(item)


def is_drawn(item: Item, focus: Item | None) -> bool:
    return not item.faint or item is focus


class TalkCursor:
    def __init__(self, talk_view: TalkView, side: int) -> None:
        self.talk_view = talk_view
        self.side = side
        self.selections = [Selection((outline.words or ((0, 0),))[0]) for outline in talk_view.outlines]
        self._key: object = None
        # The arguments that the annotator has stepped to. They are only shown, until an edit stores them.
        self.tried: tuple[Span, Span] | None = None

    @property
    def talk_side(self) -> TalkSide:
        return self.talk_view.talk_side(self.side)

    @property
    def talk(self) -> Talk:
        return self.talk_side.talk

    @property
    def outline(self) -> Outline:
        return self.talk_view.outlines[self.side]

    @property
    def selection(self) -> Selection:
        return self.selections[self.side]

    @property
    def focus(self) -> Item | None:
        return self.talk_side.by_key.get(self._key)

    @property
    def relation(self) -> Relation | None:
        """The relation in focus, with whatever is proposed for it."""
        if (focus := self.focus) is None:
            return None
        relation = self.talk_side.shown(focus)
        if is_gap(focus) and (guess := self.guess):
            relation = as_guessed(relation, guess, self.talk_view.insertions(self.side))
        return replace(relation, arg1=self.tried[0], arg2=self.tried[1]) if self.tried else relation

    def is_due(self, item: Item) -> bool:
        """Whether Space and Enter stop at `item`."""
        return is_open(item) and not (item.tentative or self.talk_view.is_surely_empty(self.side, item))

    def with_edge_moved(self, relation: Relation, step: int, *, start: bool) -> Relation:
        """Returns the relation with an outer edge moved by a clause.

        The edge first stops where annotators usually put it, and at the next press at the clause's very edge.
        """
        moved = with_outer_edge_moved(relation, self.outline, step, start=start)
        role = Role.ARG1 if moved.arg1 != relation.arg1 else Role.ARG2
        span = getattr(moved, role)
        edge = 0 if start else -1
        if moved == relation or not (tidied := getattr(self.talk_side.edges.tidied(moved, moved=True), role)):
            return moved
        piece = (tidied[0][0], span[0][1]) if start else (span[-1][0], tidied[-1][1])
        rest = list(span)
        rest[edge] = piece
        return moved if tuple(rest) == getattr(relation, role) else moved.with_span(role, tuple(rest))

    @property
    def nearest_tentative(self) -> Item | None:
        """The tentative proposal in focus, else the closest in the selection's sentence or next to it.

        A faint one comes after all that are drawn, unless it is selected.
        """
        if (focus := self.focus) and focus.tentative:
            return focus
        selected = self.selection.piece
        index = self.outline.sentence_index(selected[0])
        near = self.talk_side.items_at(hull(self.outline.extents[max(0, index - 1) : index + 2]) or (0, 0))

        def remoteness(item: Item) -> tuple[bool, int]:
            is_unnoticed = item.faint and not overlaps(item.relation.signal, (selected,))
            return is_unnoticed, abs(item.relation.anchor[0] - selected[0])

        return min((item for item in near if item.tentative), key=remoteness, default=None)

    @property
    def proposes_no_relation(self) -> bool:
        """Whether the focus is on a gap where the model sees no relation, so that Enter records none."""
        if not ((focus := self.focus) and is_gap(focus)) or self.tried:
            return False
        guess = self.guess
        return guess is not None and guess.types[0][0] == NOTHING

    @property
    def guess(self) -> GapGuess | None:
        """The model's guess for the relation in focus, or None if that has a signal."""
        focus = self.focus
        return (
            self.talk_view.guess_at(self.side, focus.relation)
            if focus and not focus.relation.signal
            else None
        )

    @property
    def row_index(self) -> int | None:
        found = (n for n, row in enumerate(self.talk_view.rows) if self.is_in(row, self.side))
        return next(found, None)

    def undecided_before(self, offset: int) -> list[Item]:
        """Returns the proposals that a review up to the sentence at `offset` would reject without asking."""
        end = self.talk.review_at(offset).end
        focus = self.focus
        at_commas = {(gap.before, gap.after) for gap in self.outline.gaps if not gap.between_sentences}

        def would_be_lost(item: Item) -> bool:
            if not is_gap(item):
                return not item.accepted and (item is focus or not item.tentative)
            guess = self.talk_view.learned(self.side).get(item.place)
            return item.place in at_commas and isinstance(guess, GapGuess) and guess.types[0][0] != NOTHING

        return [
            item for item in self.talk_side.items if item.relation.anchor[0] < end and would_be_lost(item)
        ]

    def unread_before(self, offset: int) -> Span:
        return tuple(piece for piece in self.talk_view.unread(self.side) if piece[0] < offset)

    def is_in(self, row: Row, side: int) -> bool:
        extent = row.extents[side]
        return extent is not None and touches(extent, self.selections[side].piece)

    def select(self, selection: Selection) -> None:
        self.selections[self.side] = selection

    def select_word_at(self, offset: int) -> None:
        self.select(Selection(self.word_at(self.side, offset)))

    def word_at(self, side: int, offset: int) -> Piece:
        words = self.talk_view.outlines[side].words or ((0, 0),)
        return words[min(token_range((offset, offset + 1), words)[0], len(words) - 1)]

    def hold(self, key: object) -> None:
        """Focuses the item with that key, or none, and leaves the selection alone."""
        self._key = key
        self.tried = None

    def go_to(self, item: Item) -> None:
        self.hold(item.key)
        self.select_item(item)

    def select_item(self, item: Item) -> None:
        start, end = item.relation.anchor
        self.select_word_at(start)
        if item.relation.signal and start < end <= len(self.talk.text):
            self.select(Selection((start, end)))

    def item_at(self, piece: Piece) -> Item | None:
        """Returns the drawn item whose signal is at `piece`. Of several, it is the one after the focus."""
        signalled = (item for item in self.talk_side.items if overlaps(item.relation.signal, (piece,)))
        there = [item for item in signalled if is_drawn(item, self.focus)]
        turn = next((n + 1 for n, item in enumerate(there) if item is self.focus), 0)
        return there[turn % len(there)] if there else None

    def item_known_by(self, piece: Piece) -> Item | None:
        """Returns the item that a step at `piece` decided, else one anchored at exactly that piece."""
        near = self.talk_side.items_at(piece)
        decided = [item for item in near if piece_of(item) == piece]
        anchored = [item for item in near if item.relation.anchor == piece]
        return next(iter(decided or anchored), None)

    def step(self, by: int, wanted: Callable[[Item], bool]) -> bool:
        """Goes to the next or previous wanted item, and returns whether there was one."""
        items = self.talk_side.items
        focus = self.focus
        at = self.selection.piece[0]
        if focus and self._is_near(focus):
            index = next(n for n, item in enumerate(items) if item is focus)
            further = items[index + 1 :] if by > 0 else items[:index][::-1]
        else:
            further = [item for item in items[::by] if (item.relation.anchor[0] >= at) == (by > 0)]
        if found := next(filter(wanted, further), None):
            self.go_to(found)
        return found is not None

    def switch_side(self) -> None:
        """Goes to the other language: to where the relation in focus would lie, else to the same row."""
        relation = self.relation
        index = self.row_index
        other = 1 - self.side
        there = relation and self.talk_view.projected(self.side, relation)
        rows = self.talk_view.rows[index or 0 :]
        self.side = other
        self.hold(None)
        if there:
            drawn = (item for item in self.talk_side.items if not item.faint)
            near = [item for item in drawn if overlaps(self.talk_side.shown(item).arg2, there.arg2)]
            if near:
                self.go_to(min(near, key=lambda item: abs(item.relation.anchor[0] - there.anchor[0])))
                return
        extent = next(filter(None, (row.extents[other] for row in rows)), None)
        if extent and not touches(extent, self.selection.piece):
            self.select_word_at(extent[0])

    def _is_near(self, item: Item) -> bool:
        """Whether the selection is still near `item`. If not, steps start from the selection."""
        places = self.selection.piece[0], item.relation.anchor[0]
        first, second = map(self.outline.sentence_index, places)
        return abs(first - second) < 10 or overlaps(
            item.relation.arg1 + item.relation.arg2, (self.selection.piece,)
        )
