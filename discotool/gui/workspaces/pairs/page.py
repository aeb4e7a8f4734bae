"""Lays out and paints a pair: both sentences, their marks and links, and the text around them."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen, QRegion

from discotool.corpus.pairs.pair import SOURCE, TARGET, Mark, Pair, Side
from discotool.corpus.relations.relation import ALTLEX, Role
from discotool.corpus.relations.senses import brief_name
from discotool.corpus.text.direction import is_right_to_left
from discotool.corpus.text.spans import Piece, clipped, overlaps, trimmed
from discotool.gui.widgets.captions import Caption, caption, paint_captions, spread
from discotool.gui.widgets.fonts import for_language
from discotool.gui.widgets.shortening import FADE_CHARACTERS, fade_over
from discotool.gui.widgets.text_block import TextBlock
from discotool.gui.widgets.theme import FAINT, ROLES, STATES, colour
from discotool.gui.workspaces.pairs import links
from discotool.gui.workspaces.pairs.arguments import Shown
from discotool.gui.workspaces.pairs.cursor import Cursor

_GUTTER, _MARGIN, _WIDEST = 60, 20, 1100
_CONTEXT_CHARACTERS = 160


class _Context(NamedTuple):
    side: int
    block: TextBlock


class Page:
    def __init__(
        self,
        pair: Pair,
        font: QFont,
        size: int,
        width: int,
        further: Sequence[Side],
        reaches: Sequence[Piece],
        *,
        tight: bool,
    ) -> None:
        """`further` are the translations in other languages, and `reaches` the text to show of each side.

        `tight` sets the lines closer.
        """
        self._small, self._tight = QFont(font), tight
        self._small.setPointSizeF(max(8.0, size * 0.57))
        self._dim, large = QFont(font), QFont(font)
        self._dim.setPointSizeF(max(8.0, size * 0.68))
        large.setPointSizeF(size)
        third = QFont(font)
        third.setPointSizeF(size * 0.8)
        # Room for the outlines.
        large.setWordSpacing(size * 0.18)
        self._width = max(120, min(width - _GUTTER - _MARGIN, _WIDEST))
        self._left = max(_GUTTER, (width - self._width) / 2)
        self.height = 10.0
        self._context: list[_Context] = []
        # Where the context is cut off, and whether that is at the right edge of the box.
        self._cuts: list[tuple[QRectF, bool]] = []
        for number, side in enumerate(pair.sides):
            self._add_context(number, side, (reaches[number][0], side.extent[0]), is_before=True)
        self.height = max(self.height, 10 + size * 2.9) + size * 1.2
        self.blocks: list[TextBlock] = []
        for side in pair.sides:
            self.blocks.append(self._add(side, side.sentence, side.extent[0], large, 2.15 if tight else 2.45))
            self.height += size * (1.4 if tight else 2.4)
        # With the sense labels over the first line and under the last.
        self.sentences = (self.blocks[0].area | self.blocks[-1].area).adjusted(0, -size * 0.6, 0, size * 0.6)
        self.height = self.blocks[-1].area.bottom() + size * 1.4
        self._further = [(side.language, self._add(side, side.sentence, 0, third, 1.6)) for side in further]
        self.height += size if further else 0
        for number, side in enumerate(pair.sides):
            self._add_context(number, side, (side.extent[1], reaches[number][1]), is_before=False)
        self.height += 18

    def boxes(self, side: int, piece: Piece) -> list[QRectF]:
        """Returns where `piece` is drawn, in that side's sentence first, and then in the text around it."""
        around = (context.block for context in self._context if context.side == side)
        return [box for block in (self.blocks[side], *around) for box in block.boxes(piece)]

    def hit(self, point: QPointF, *, around: bool = True) -> tuple[int, int]:
        """Returns the side and the offset nearest to `point`. `around` includes the text around the pair."""
        blocks = [*enumerate(self.blocks), *(self._context if around else ())]
        side, block = min(blocks, key=lambda found: _distance(found[1], point))
        return side, block.offset_at(point)

    def offset_on(self, side: int, point: QPointF) -> int:
        """Returns the offset nearest to `point` in one side's sentence and the text around it."""
        around = (context.block for context in self._context if context.side == side)
        return min((self.blocks[side], *around), key=lambda block: _distance(block, point)).offset_at(point)

    def _add_context(self, number: int, side: Side, piece: Piece, *, is_before: bool) -> None:
        start, end = trimmed(piece, side.text)
        if start >= end:
            return
        text = side.text[start:end]
        block = self._add(side, text, start, self._dim, 1.6)
        self._context.append(_Context(number, block))
        beyond = (
            side.text[max(0, piece[0] - 1) : piece[0]] if is_before else side.text[piece[1] : piece[1] + 1]
        )
        is_usual = piece[0] == usual_reach(side)[0] if is_before else piece[1] == usual_reach(side)[1]
        if is_usual and beyond not in ("", "\r", "\n"):
            fading = (start, start + FADE_CHARACTERS) if is_before else (end - FADE_CHARACTERS, end)
            cut_right = is_before == block.rtl
            self._cuts.append((block.boxes(fading)[0 if is_before else -1], cut_right))

    def _add(self, side: Side, text: str, start: int, font: QFont, spacing: float) -> TextBlock:
        area = QRectF(self._left, self.height, self._width, 0)
        block = TextBlock(
            text,
            start,
            for_language(font, side.language),
            area,
            spacing,
            rtl=is_right_to_left(side.text, side.language),
        )
        self.height = block.area.bottom()
        return block

    def paint(
        self, painter: QPainter, cursor: Cursor, arguments: Sequence[Shown], *, all_links: bool
    ) -> None:
        """`arguments` are those of the connective in focus and its counterpart."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour("quiet", 0.85))
        for context in self._context:
            context.block.draw(painter)
        for box, cut_right in self._cuts:
            fade_over(painter, box, cut_right=cut_right)
        for language, block in self._further:
            painter.setPen(colour("text", 0.8))
            block.draw(painter)
            self._paint_language(painter, language, (block.boxes((0, 1)) or [block.area])[0], "quiet")
        painter.setPen(Qt.PenStyle.NoPen)
        for shown in arguments:
            for role, span in zip((Role.ARG1, Role.ARG2), shown.arguments or (), strict=False):
                painter.setBrush(colour(ROLES[role], 0.14))
                for box in (box for piece in span for box in self.boxes(shown.mark.side, piece)):
                    painter.drawRoundedRect(box, 4, 4)
        captions = self.captions(cursor)
        self._paint_links(painter, cursor, captions, all_links=all_links)
        self._paint_strays(painter, cursor)
        for mark in cursor.marks:
            self._paint_mark(painter, mark, cursor)
        for side, block in enumerate(self.blocks):
            self._paint_selection(painter, side, cursor)
            is_evidence = side not in cursor.pair.curated_sides
            painter.setPen(colour("quiet" if is_evidence and side != cursor.side else "text"))
            block.draw(painter)
            name = "blue" if side == cursor.side else "quiet"
            self._paint_language(painter, cursor.pair.sides[side].language, block.line_boxes[0], name)
            if is_evidence:
                self._paint_evidence_note(painter, side, block.line_boxes[0])
        painter.setFont(self._small)
        paint_captions(painter, captions)

    def captions(self, cursor: Cursor) -> list[Caption]:
        """Returns each connective's sense, on the side away from the links. A faint one has it only in focus.

        Between tight lines, a label under one word would be read as standing over the next.
        """
        metrics = QFontMetricsF(self._small)
        left = self._left - 4
        right = self._left + self._width + _MARGIN - 8
        placed = []
        for side, block in enumerate(self.blocks):
            wanted = (
                caption(
                    _caption(mark, number),
                    "quiet" if mark.tentative or _is_backdrop(mark, cursor) else _ink(mark),
                    boxes[0].adjusted(0, -1, 0, 1),
                    metrics,
                    above=side == SOURCE or self._tight,
                    rtl=block.rtl,
                )
                for mark in cursor.marks
                if mark.side == side and (not mark.faint or mark is cursor.focus)
                for number, piece in enumerate(mark.span)
                if (boxes := block.boxes(piece))
            )
            placed += spread(wanted, left, right, metrics, rtl=block.rtl)
        return placed

    def _paint_links(
        self, painter: QPainter, cursor: Cursor, captions: Sequence[Caption], *, all_links: bool
    ) -> None:
        """Those in focus or selected go round the lines in their way. The many others pass behind them."""
        spans = [(mark.side, mark.span) for mark in cursor.match.marks] if cursor.match else []
        pair = cursor.pair
        lines = [block.line_boxes for block in self.blocks]
        free = QRegion(0, 0, int(self._left + self._width + _MARGIN), int(self.height))
        for box in (
            *(line for of_side in lines for line in of_side),
            *(_letters(label.box) for label in captions),
        ):
            free -= QRegion(box.toRect())
        painter.save()
        painter.setClipRegion(free, Qt.ClipOperation.IntersectClip)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for link in pair.links:
            reached = [(side, span) for side, span in spans if overlaps((link[side],), span)]
            # The other links of an affix's word are those of its stem.
            in_focus = len(reached) > 1 or any(not pair.sides[side].is_affix(span) for side, span in reached)
            selected = overlaps((link[cursor.side],), (cursor.selection.piece,))
            if not (in_focus or selected or all_links):
                continue
            parts = {side: clipped(span, link[side])[0] for side, span in reached if in_focus}
            ends = [self.blocks[side].boxes(parts.get(side, link[side])) for side in (SOURCE, TARGET)]
            if not all(ends):
                continue
            source, target = ends[SOURCE][-1], ends[TARGET][0]
            if in_focus or selected:
                below = [line for line in lines[SOURCE] if line.top() > source.center().y()]
                above = [line for line in lines[TARGET] if line.bottom() < target.center().y()]
                painter.setPen(QPen(colour("blue"), 1.6) if in_focus else QPen(colour("quiet", 0.7), 1.1))
                painter.drawPath(links.around(source, target, below, above))
            else:
                painter.setPen(QPen(colour("quiet", 0.4), 1.1))
                painter.drawPath(links.direct(source, target))
        painter.restore()

    def _paint_strays(self, painter: QPainter, cursor: Cursor) -> None:
        painter.setPen(QPen(colour("amber"), 2.5, Qt.PenStyle.DashLine))
        for stray in (m.stray for m in cursor.matches if not any(mark.faint for mark in m.marks)):
            for side, span in enumerate(stray):
                for box in (box for piece in span for box in self.blocks[side].boxes(piece)):
                    painter.drawLine(box.bottomLeft(), box.bottomRight())

    def _paint_mark(self, painter: QPainter, mark: Mark, cursor: Cursor) -> None:
        style, _ = STATES[mark.state]
        name = "quiet" if _is_backdrop(mark, cursor) else _ink(mark)
        focused = mark is cursor.focus
        pieces = [self.blocks[mark.side].boxes(piece) for piece in mark.span]
        strength = FAINT if mark.tentative else 1
        if mark.faint and not focused:
            strength /= 2
        painter.setPen(QPen(colour(name, strength), 2.4 if focused else 1.3, style))
        painter.setBrush(colour(name, 0.2 * strength if focused else 0 if mark.tentative else 0.08))
        for box in (box for boxes in pieces for box in boxes):
            painter.drawRoundedRect(box.adjusted(-2.5, 0, 2.5, 0), 5, 5)

    def _paint_selection(self, painter: QPainter, side: int, cursor: Cursor) -> None:
        """A bar under the selected words; a faint one on the other side, where a link would end."""
        piece: Piece = cursor.selections[side].piece
        active = side == cursor.side
        painter.setPen(Qt.PenStyle.NoPen)
        for box in self.boxes(side, piece):
            # The small letters around the pair leave less room under them.
            lift = 4.5 if self.blocks[side].area.intersects(box) else 2
            if active and not any(mark.side == side and piece in mark.span for mark in cursor.marks):
                painter.setBrush(colour("text", 0.08))
                painter.drawRoundedRect(box.adjusted(-1, 1, 1, 0), 3, 3)
            painter.setBrush(colour("text", 0.9 if active else 0.22))
            painter.drawRoundedRect(QRectF(box.left(), box.bottom() - lift, box.width(), 2.5), 1, 1)

    def _paint_language(self, painter: QPainter, language: str, line: QRectF, name: str) -> None:
        painter.setFont(self._dim)
        painter.setPen(colour(name))
        gutter = QRectF(self._left - _GUTTER, line.top(), _GUTTER - 18, line.height())
        painter.drawText(gutter, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, language)

    def _paint_evidence_note(self, painter: QPainter, side: int, line: QRectF) -> None:
        """Writes it beside the language's tag, away from the links."""
        painter.setFont(self._small)
        painter.setPen(colour("quiet"))
        shift = line.height() * (-0.6 if side == SOURCE else 0.6)
        area = QRectF(self._left - _GUTTER, line.top() + shift, _GUTTER - 8, line.height())
        painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, "evidence")


def _is_backdrop(mark: Mark, cursor: Cursor) -> bool:
    """Whether it is a proposal that is only evidence, and so is drawn without colour."""
    return not (mark.accepted or mark.dispute or cursor.is_at_hand(mark))


def _letters(box: QRectF) -> QRectF:
    """A label's box without the font's leading."""
    return box.adjusted(-2, box.height() * 0.2, 2, -box.height() * 0.1)


def _ink(mark: Mark) -> str:
    _, name = STATES[mark.state]
    if mark.corpus:
        return "text"
    return "red" if mark.dispute else name


def _caption(mark: Mark, piece: int) -> str:
    """Pieces of one connective are numbered, and the first carries the sense."""
    count = f"{piece + 1}/{len(mark.span)}" if len(mark.span) > 1 else ""
    if piece:
        return count
    notes = "unsure" if mark.unsure else "", "note" if mark.note else ""
    senses = " + ".join(brief_name(sense) for sense in (mark.sense, *mark.further_senses))
    standing = "in dispute" if mark.dispute else mark.corpus and f"in {mark.corpus.upper()}"
    parts = count, standing, ALTLEX if mark.type == ALTLEX else "", senses, *notes
    return " · ".join(filter(None, parts)) + ("?" if mark.tentative else "")


def _distance(block: TextBlock, point: QPointF) -> float:
    return max(0.0, block.area.top() - point.y(), point.y() - block.area.bottom())


def usual_reach(side: Side) -> Piece:
    """Returns the extent of the sentence with the line before and after it, each cut off if it is long."""
    start, end = side.extent
    before = side.text[max(0, start - 2 * _CONTEXT_CHARACTERS) : start]
    after = side.text[end : end + 2 * _CONTEXT_CHARACTERS]
    line_before = before.rstrip().rpartition("\n")[2][-_CONTEXT_CHARACTERS:]
    line_after = after.lstrip().partition("\n")[0][:_CONTEXT_CHARACTERS]
    start -= len(before) - len(before.rstrip()) + len(line_before)
    end += len(after) - len(after.lstrip()) + len(line_after)
    return start, end
