"""The annotators' versions of a case, side by side, with their differences marked."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QWidget

from discotool.corpus.relations.relation import Relation, Role
from discotool.corpus.team.layers import Case, DocumentAnnotations, RelationVersion, differing
from discotool.gui.actions.keys import key_name
from discotool.gui.actions.menus.adjudicate import DIGITS
from discotool.gui.widgets.basics import button, clear, column, label, row
from discotool.gui.widgets.text_block import is_right_to_left, one_line
from discotool.gui.widgets.theme import ROLES, colour
from discotool.project.team.adjudicating import remark, surroundings

_ROLES = (Role.ARG1, Role.ARG2, Role.SIGNAL)
_ACROSS = 4
_GOLD = "Gold"
# In characters. A long stretch that has one role in each version keeps so much at each end.
_KEPT = 120
_LEAST_LEFT_OUT = 60


class Cards(QScrollArea):
    def __init__(self, take: Callable[[str], None], keep: Callable[[], None]) -> None:
        super().__init__(widgetResizable=True)
        self.text_size = 13
        self._take = take
        self._keep = keep
        self._grid = QGridLayout()
        paper = QFrame()
        self._grid.setSpacing(12)
        paper.setProperty("role", "paper")
        paper.setLayout(column(self._grid, None, margin=16))
        self.setWidget(paper)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_case(self, document: DocumentAnnotations, case: Case, names: Sequence[str]) -> None:
        """Shows a card for each version. `names` gives the digits; if it is empty, no card can be taken."""
        clear(self._grid)
        every = [version.relation for version in case.every]
        cards = []
        for name in sorted(case.versions, key=lambda name: names.index(name) if name in names else 0):
            number = names.index(name) + 1 if name in names else 0
            take = button(
                f"Take ({number})" if number in DIGITS else "Take", partial(self._take, name), focus=False
            )
            title = f"{name}, checking" if document.layers[name].is_check else name
            cards.append(self._card(document, every, case.versions[name], title, take if number else None))
        if case.settled or case.ruling or case.gold:
            keep = None
            if not case.settled:
                keep = button(f"Keep ({key_name('adjudicate.keep')})", self._keep, focus=False)
            cards.append(self._card(document, every, case.gold, _GOLD, keep))
        across = min(len(cards), _ACROSS)
        for number, card in enumerate(cards):
            self._grid.addWidget(card, *divmod(number, across))
        for x in range(_ACROSS):
            self._grid.setColumnStretch(x, 1 if x < across else 0)
        spoken = (
            f"{version.author}: {version.relation.type} {' '.join(version.relation.senses)}"
            for version in case.given
        )
        self.setAccessibleName("; ".join(spoken))

    def _card(
        self,
        document: DocumentAnnotations,
        every: Sequence[Relation],
        version: RelationVersion | None,
        name: str,
        take: QWidget | None,
    ) -> QFrame:
        card = QFrame()
        heading = row(label(name, "title", wrap=True))
        if take:
            heading.addWidget(take)
        heading.setStretch(0, 1)
        card.setProperty("role", "gold" if name == _GOLD else "card")
        if version is None:
            nothing = label("No relation here", "" if name == _GOLD else "different")
            card.setLayout(column(heading, nothing, None, margin=12))
            return card
        relation = version.relation
        differences = differing(every, document.text)
        kind = relation.type or "No type yet"
        if relation.inserted and not relation.signal:
            kind += f"  “{'; '.join(relation.inserted)}”"
        senses = "\n".join(sense.replace(".", ".\u200b") for sense in relation.senses) or "No sense"
        passage = QLabel(_marked(document, every, relation), textFormat=Qt.TextFormat.RichText, wordWrap=True)
        passage.setStyleSheet(f"font-size: {self.text_size}pt")
        parts = [
            label(kind, "different" if {"type", "inserted"}.intersection(differences) else "", wrap=True),
            label(senses, "different" if "sense" in differences else "", wrap=True),
            passage,
        ]
        if note := remark(relation):
            parts.append(label(note, "warning", wrap=True))
        for part in parts:
            part.setMinimumWidth(120)
        card.setLayout(column(heading, *parts, None, margin=12, spacing=6))
        return card


def _roles(relation: Relation, start: int, end: int) -> list[Role | None]:
    """Returns the role of each character from `start` to `end`."""
    roles: list[Role | None] = [None] * (end - start)
    for role in _ROLES:
        for first, last in getattr(relation, role):
            roles[first - start : last - start] = [role] * (min(last, end) - first)
    return roles


def _marked(document: DocumentAnnotations, every: Sequence[Relation], relation: Relation) -> str:
    """Returns the passage as rich text. Words that have another role in another version are underlined."""
    start, end = surroundings(every, document.text)
    text = one_line(document.text[start:end])
    all_roles = [_roles(other, start, end) for other in every]
    differs = [len(set(roles)) > 1 for roles in zip(*all_roles, strict=True)]
    looks = zip(_roles(relation, start, end), differs, strict=True)
    body = ""
    offset = 0
    for (role, is_different), run in groupby(looks):
        length = len(list(run))
        body += _run(text[offset : offset + length], role, is_different=is_different)
        offset += length
    direction = "rtl" if is_right_to_left(text, document.language) else "ltr"
    return f'<p dir="{direction}" style="line-height: 130%">{body}</p>'


def _run(words: str, role: Role | None, *, is_different: bool) -> str:
    shown = html.escape(words)
    if len(words) > 2 * _KEPT + _LEAST_LEFT_OUT:
        left_out = f"<i> [{len(words) - 2 * _KEPT:,} characters not shown] </i>"
        shown = html.escape(words[:_KEPT]) + left_out + html.escape(words[-_KEPT:])
    wash = colour(ROLES[role], 0.22).name(QColor.NameFormat.HexArgb) if role else "transparent"
    ink = colour("text" if role or is_different else "quiet").name()
    style = f"background-color: {wash}; color: {ink};"
    if role == Role.SIGNAL:
        style += "font-weight: 600;"
    if is_different and any(map(str.isalnum, words)):
        style += "text-decoration: underline;"
    return f'<span style="{style}">{shown}</span>'
