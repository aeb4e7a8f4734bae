"""Lays a talk out in rows: paragraphs, or sentences beside their translation. Only rows in view cost time."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont

from discotool.corpus.text.direction import is_right_to_left
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece
from discotool.gui.widgets.fonts import for_language
from discotool.gui.widgets.text_block import TextBlock
from discotool.project.talks.talk_views import TalkView

# Left of each text, for timings and the review bar; right of it, for the marks.
GUTTER, TIMED_GUTTER, MARGIN = 26, 58, 88
_WIDEST, _SPACING, _LONGEST_ROW = 900, 2.25, 1500


class Flow:
    def __init__(self, talk_view: TalkView, font: QFont, size: float, width: int) -> None:
        self._outlines = talk_view.outlines
        self.rows: list[Sequence[Piece | None]] = [row.extents for row in talk_view.rows] or [
            (piece,) for piece in _paragraphs(talk_view.outlines[0])
        ]
        # For each side, whether it runs right to left.
        self.rtl = [is_right_to_left(outline.text, outline.language) for outline in self._outlines]
        self.font = QFont(font)
        self.small = QFont(font)
        self.font.setPointSizeF(size)
        self.small.setPointSizeF(max(7.5, size * 0.56))
        share = width / len(self._outlines)
        self.columns: list[QRectF] = []
        for side in range(len(self._outlines)):
            gutter = TIMED_GUTTER if talk_view.is_timed(side) else GUTTER
            text_width = max(100, min(share - gutter - MARGIN, _WIDEST))
            self.columns.append(
                QRectF(
                    side * share + gutter + max(0, share - gutter - MARGIN - text_width) / 2, 0, text_width, 0
                )
            )
        self._padding = size * 0.6
        self._blocks: dict[int, list[TextBlock | None]] = {}
        self._heights = [self._estimate(row, size) for row in self.rows]
        self._add_up()
        self._starts = [
            [(row[side][0], index) for index, row in enumerate(self.rows) if row[side]]  # type: ignore[index]
            for side in range(len(self._outlines))
        ]

    @property
    def height(self) -> float:
        return self.tops[-1] + 40

    def blocks(self, index: int) -> list[TextBlock | None]:
        """Returns a row's text on each side, with the row's top at zero."""
        if index not in self._blocks:
            blocks = [
                self._block(side, piece) if piece else None for side, piece in enumerate(self.rows[index])
            ]
            self._blocks[index] = blocks
            self._heights[index] = max(block.area.height() for block in blocks if block) + self._padding
            self._add_up()
        return self._blocks[index]

    def rows_between(self, top: float, bottom: float) -> Iterator[int]:
        index = self.row_at(top)
        while index < len(self.rows) and self.tops[index] < bottom:
            self.blocks(index)
            yield index
            index += 1

    def row_at(self, y: float) -> int:
        return max(0, min(bisect_right(self.tops, y), len(self.rows)) - 1)

    def row_of(self, side: int, offset: int) -> int | None:
        starts = self._starts[side]
        return starts[max(0, bisect_right(starts, (offset, len(self.rows))) - 1)][1] if starts else None

    def box_at(self, side: int, offset: int) -> QRectF | None:
        """Returns a character's box. The rows above it are laid out first, so that it does not move later."""
        if (index := self.row_of(side, offset)) is None:
            return None
        for near in range(max(0, index - 12), index + 1):
            self.blocks(near)
        block = self.blocks(index)[side]
        boxes = block.boxes((offset, offset + 1)) or [block.area] if block else []
        return boxes[0].translated(0, self.tops[index]) if boxes else None

    def side_at(self, x: float) -> int:
        return int(len(self.columns) > 1 and x > self.columns[0].right() + MARGIN)

    def offset_at(self, side: int, point: QPointF) -> int | None:
        index = self.row_at(point.y())
        block = self.blocks(index)[side] if self.rows else None
        return block.offset_at(point - QPointF(0, self.tops[index])) if block else None

    def _block(self, side: int, piece: Piece) -> TextBlock:
        outline = self._outlines[side]
        text = outline.text[slice(*piece)]
        font = for_language(self.font, outline.language)
        return TextBlock(text, piece[0], font, self.columns[side], _SPACING, rtl=self.rtl[side])

    def _estimate(self, row: Sequence[Piece | None], size: float) -> float:
        longest = max(piece[1] - piece[0] for piece in row if piece)
        return (
            math.ceil(longest * size * 0.8 / self.columns[0].width()) * size * 1.33 * _SPACING + self._padding
        )

    def _add_up(self) -> None:
        self.tops = list(accumulate(self._heights, initial=14.0))


def _paragraphs(outline: Outline) -> Iterator[Piece]:
    """Yields the paragraphs. A very long one is cut between sentences."""
    row: Piece | None = None
    for start, end in outline.extents:
        if row and ("\n" in outline.text[row[1] : start] or end - row[0] > _LONGEST_ROW):
            yield row
            row = None
        row = row[0] if row else start, end
    if row:
        yield row
