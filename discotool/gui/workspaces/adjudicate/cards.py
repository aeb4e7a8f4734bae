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
from discotool.project.team.adjudicating import surroundings

_ROLES = (Role.ARG1, Role.ARG2, Role.SIGNAL)
_ACROSS = 3
_GOLD = "Gold"
# In characters. A longer stretch that all read alike loses its middle.
_LONGEST_RUN = 240


class Cards(QScrollArea):
    def __init__(self, take: Callable[[str], None], keep: Callable[[], None]) -> None:
        super().__init__(widgetResizable=True)
        self.text_size, self._take, self._keep = 13, take, keep
        self._grid, paper = QGridLayout(), QFrame()
        self._grid.setSpacing(12)
        paper.setProperty("role", "paper")
        paper.setLayout(column(self._grid, None, margin=16))
        self.setWidget(paper)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_case(self, work: DocumentAnnotations, case: Case, names: Sequence[str]) -> None:
        """`names` give the annotators their digits. Without them, nothing can be taken."""
        clear(self._grid)
        every, cards = [version.relation for version in case.every], []
        for name in sorted(case.versions, key=lambda name: names.index(name) if name in names else 0):
            number = names.index(name) + 1 if name in names else 0
            take = button(
                f"Take ({number})" if number in DIGITS else "Take", partial(self._take, name), focus=False
            )
            title = f"{name}, checking" if work.layers[name].is_check else name
            cards.append(self._card(work, every, case.versions[name], title, take if number else None))
        if case.settled or case.ruling:
            keep = (
                None
                if case.settled
                else button(f"Keep ({key_name('adjudicate.keep')})", self._keep, focus=False)
            )
            cards.append(self._card(work, every, case.gold, _GOLD, keep))
        across = min(len(cards), _ACROSS)
        for number, card in enumerate(cards):
            self._grid.addWidget(card, *divmod(number, across))
        for x in range(_ACROSS):
            self._grid.setColumnStretch(x, x < across)
        self.setAccessibleName(
            "; ".join(f"{v.author}: {v.relation.type} {' '.join(v.relation.senses)}" for v in case.given)
        )

    def _card(
        self,
        work: DocumentAnnotations,
        every: Sequence[Relation],
        version: RelationVersion | None,
        name: str,
        take: QWidget | None,
    ) -> QFrame:
        card, heading = QFrame(), row(label(name, "title", wrap=True), *filter(None, [take]))
        heading.setStretch(0, 1)
        card.setProperty("role", "gold" if name == _GOLD else "card")
        if version is None:
            card.setLayout(
                column(
                    heading, label("No relation here", "" if name == _GOLD else "different"), None, margin=12
                )
            )
            return card
        relation, differences = version.relation, differing(every, work.text)
        kind = relation.type or "No type yet"
        kind += f"  “{'; '.join(relation.inserted)}”" if relation.inserted and not relation.signal else ""
        senses = "\n".join(sense.replace(".", ".\u200b") for sense in relation.senses) or "No sense"
        passage = QLabel(_marked(work, every, relation), textFormat=Qt.TextFormat.RichText, wordWrap=True)
        passage.setStyleSheet(f"font-size: {self.text_size}pt")
        note = " ".join(["Unsure."] * relation.unsure + [relation.note]).strip()
        parts = [
            label(kind, "different" if {"type", "inserted"}.intersection(differences) else "", wrap=True),
            label(senses, "different" * ("sense" in differences), wrap=True),
            passage,
            *[label(note, "warning", wrap=True)] * bool(note),
        ]
        for part in parts:
            part.setMinimumWidth(120)
        card.setLayout(column(heading, *parts, None, margin=12, spacing=6))
        return card


def _roles(relation: Relation, start: int, end: int) -> list[Role | None]:
    roles: list[Role | None] = [None] * (end - start)
    for role in _ROLES:
        for first, last in getattr(relation, role):
            roles[first - start : last - start] = [role] * (min(last, end) - first)
    return roles


def _marked(work: DocumentAnnotations, every: Sequence[Relation], own: Relation) -> str:
    """Rich text, in which what another version gives another role is underlined."""
    start, end = surroundings(every, work.text)
    text, all_roles = one_line(work.text[start:end]), [_roles(relation, start, end) for relation in every]
    differs = [len(set(roles)) > 1 for roles in zip(*all_roles, strict=True)]
    parts = []
    for (role, different), run in groupby(
        zip(text, _roles(own, start, end), differs, strict=True), lambda one: one[1:]
    ):
        words = "".join(character for character, *_ in run)
        if len(words) > _LONGEST_RUN:
            words = f"{words[: _LONGEST_RUN // 2]} […] {words[-_LONGEST_RUN // 2 :]}"
        wash = colour(ROLES[role], 0.22).name(QColor.NameFormat.HexArgb) if role else "transparent"
        style = f"background-color: {wash}; color: {colour('text' if role or different else 'quiet').name()};"
        style += "font-weight: 600;" * (role == Role.SIGNAL)
        style += "text-decoration: underline;" * (different and any(map(str.isalnum, words)))
        parts.append(f'<span style="{style}">{html.escape(words)}</span>')
    direction = "rtl" if is_right_to_left(text, work.language) else "ltr"
    body = "…" * (start > 0) + "".join(parts) + "…" * (end < len(work.text))
    return f'<p dir="{direction}" style="line-height: 130%">{body}</p>'
