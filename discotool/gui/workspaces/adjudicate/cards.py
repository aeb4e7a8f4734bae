"""The annotators' versions of a case, side by side, with their differences marked."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QScrollArea, QWidget

from discotool.corpus.team.combining import Combination, Part
from discotool.corpus.team.layers import Case, DocumentAnnotations, RelationVersion, differing
from discotool.gui.actions.keys import key_name
from discotool.gui.actions.menus.adjudicate import DIGITS, part_action
from discotool.gui.widgets.basics import button, clear, column, label, row
from discotool.gui.workspaces.adjudicate.passages import passage, type_text
from discotool.project.team.adjudicating import remark, surroundings

_ACROSS = 4
# How many buttons for parts stand in a row across all the cards.
_PARTS_ACROSS = 9
_GOLD = "Gold"


class Cards(QScrollArea):
    def __init__(
        self,
        take: Callable[[str], None],
        take_part: Callable[[Part, RelationVersion], None],
        keep: Callable[[], None],
    ) -> None:
        super().__init__(widgetResizable=True)
        self.text_size = 13
        self._take = take
        self._take_part = take_part
        self._keep = keep
        self._parts_across = _PARTS_ACROSS
        self.part_buttons: dict[tuple[Part, RelationVersion], QPushButton] = {}
        # The buttons that take a whole version, by their digits.
        self._numbered: dict[int, QPushButton] = {}
        self._grid = QGridLayout()
        paper = QFrame()
        self._grid.setSpacing(12)
        paper.setProperty("role", "paper")
        paper.setLayout(column(self._grid, None, margin=16))
        self.setWidget(paper)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_case(
        self, document: DocumentAnnotations, case: Case, names: Sequence[str], parts: Sequence[Part]
    ) -> None:
        """Shows a card for each version, with a button for each of `parts`.

        `names` gives the digits; if it is empty, no card can be taken.
        """
        clear(self._grid)
        self.part_buttons = {}
        self._numbered = {}
        has_gold = bool(case.settled or case.ruling or case.gold)
        across = min(len(case.versions) + has_gold, _ACROSS)
        self._parts_across = _PARTS_ACROSS // across
        cards = []
        for name in sorted(case.versions, key=lambda name: names.index(name) if name in names else 0):
            take = None
            if name in names:
                take = button("Take", partial(self._take, name), focus=False)
                self._numbered[names.index(name) + 1] = take
            title = f"{name}, checking" if document.layers[name].is_check else name
            cards.append(self._card(document, case, case.versions[name], title, take, parts))
        if has_gold:
            keep = None
            if not case.settled:
                keep = button(f"Keep ({key_name('adjudicate.keep')})", self._keep, focus=False)
            cards.append(self._card(document, case, case.gold, _GOLD, keep, parts))
        for number, card in enumerate(cards):
            self._grid.addWidget(card, *divmod(number, across))
        for x in range(_ACROSS):
            self._grid.setColumnStretch(x, 1 if x < across else 0)
        spoken = (
            f"{version.author}: {version.relation.type} {' '.join(version.relation.senses)}"
            for version in case.given
        )
        self.setAccessibleName("; ".join(spoken))

    def show_sources(self, combination: Combination) -> None:
        """Marks the parts that the combined relation has. While there is one, a digit takes only a part."""
        for (part, version), part_button in self.part_buttons.items():
            part_button.setChecked(bool(combination.chosen) and combination.sources.get(part) == version)
        for number, take in self._numbered.items():
            take.setText(f"Take ({number})" if number in DIGITS and not combination.chosen else "Take all")

    def _card(
        self,
        document: DocumentAnnotations,
        case: Case,
        version: RelationVersion | None,
        name: str,
        take: QWidget | None,
        parts: Sequence[Part],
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
        every = [other.relation for other in case.every]
        differences = differing(every, document.text)
        senses = "\n".join(sense.replace(".", ".\u200b") for sense in relation.senses) or "No sense"
        has_other_type = {"type", "inserted"}.intersection(differences)
        texts = [
            label(type_text(relation), "different" if has_other_type else "", wrap=True),
            label(senses, "different" if "sense" in differences else "", wrap=True),
            passage(document, surroundings(every, document.text), relation, every, self.text_size),
        ]
        if note := remark(relation):
            texts.append(label(note, "warning", wrap=True))
        for text in texts:
            text.setMinimumWidth(120)
        card.setLayout(column(heading, self._buttons(version, parts), *texts, None, margin=12, spacing=6))
        return card

    def _buttons(self, version: RelationVersion, parts: Sequence[Part]) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        for number, part in enumerate(part for part in parts if part.of(version.relation)):
            title = f"{part.value.capitalize()} ({key_name(part_action(part))})"
            part_button = button(title, partial(self._take_part, part, version), focus=False)
            part_button.setCheckable(True)
            part_button.setToolTip(f"Take only this version's {part.label}")
            part_button.setStyleSheet("QPushButton { padding: 2px 7px }")
            self.part_buttons[part, version] = part_button
            grid.addWidget(part_button, *divmod(number, self._parts_across))
        grid.setColumnStretch(self._parts_across, 1)
        return grid
