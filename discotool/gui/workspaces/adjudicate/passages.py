"""A relation as the cards show it: its type, its senses, and its spans in their passage."""

import html
from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLabel

from discotool.corpus.relations.relation import Relation, Role
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.corpus.text.direction import is_right_to_left, with_direction
from discotool.corpus.text.spans import Piece, clipped
from discotool.gui.widgets.text_block import one_line
from discotool.gui.widgets.theme import ROLES, colour

_ROLES = (Role.ARG1, Role.ARG2, Role.SIGNAL)
# In characters. A long stretch that has one role in each version keeps so much at each end.
_KEPT = 120
_LEAST_LEFT_OUT = 60


def type_text(relation: Relation) -> str:
    """Returns the type, with the inserted connectives."""
    kind = relation.type or "No type yet"
    if relation.inserted and not relation.signal:
        return f"{kind}  “{'; '.join(relation.inserted)}”"
    return kind


def passage(
    document: DocumentAnnotations,
    extent: Piece,
    relation: Relation | None,
    others: Sequence[Relation],
    size: int,
) -> QLabel:
    """Returns the text of `extent` with the relation's spans.

    Words that have another role in one of `others` are underlined.
    """
    start, end = extent
    text = one_line(document.text[start:end])
    roles = _roles(relation or Relation(None), extent)
    all_roles = [roles, *(_roles(other, extent) for other in others)]
    differs = [len(set(at)) > 1 for at in zip(*all_roles, strict=True)]
    body = ""
    offset = 0
    for (role, is_different), run in groupby(zip(roles, differs, strict=True)):
        length = len(list(run))
        is_quiet = bool(relation) and not (role or is_different)
        body += _run(text[offset : offset + length], role, is_different=is_different, is_quiet=is_quiet)
        offset += length
    direction = "rtl" if is_right_to_left(document.text, document.language) else "ltr"
    marked = f'<p dir="{direction}" style="line-height: 130%">{body}</p>'
    shown = QLabel(marked, textFormat=Qt.TextFormat.RichText, wordWrap=True)
    shown.setStyleSheet(f"font-size: {size}pt")
    shown.setMinimumWidth(120)
    return shown


def _roles(relation: Relation, extent: Piece) -> list[Role | None]:
    """Returns the role of each character in `extent`."""
    start, end = extent
    roles: list[Role | None] = [None] * (end - start)
    for role in _ROLES:
        for first, last in clipped(getattr(relation, role), extent):
            roles[first - start : last - start] = [role] * (last - first)
    return roles


def _run(words: str, role: Role | None, *, is_different: bool, is_quiet: bool) -> str:
    shown = html.escape(words)
    if len(words) > 2 * _KEPT + _LEAST_LEFT_OUT:
        left_out = with_direction(f"[{len(words) - 2 * _KEPT:,} characters not shown]", rtl=False)
        shown = f"{html.escape(words[:_KEPT])}<i> {left_out} </i>{html.escape(words[-_KEPT:])}"
    wash = colour(ROLES[role], 0.22).name(QColor.NameFormat.HexArgb) if role else "transparent"
    style = f"background-color: {wash}; color: {colour('quiet' if is_quiet else 'text').name()};"
    if role == Role.SIGNAL:
        style += "font-weight: 600;"
    if is_different and any(map(str.isalnum, words)):
        style += "text-decoration: underline;"
    return f'<span style="{style}">{shown}</span>'
