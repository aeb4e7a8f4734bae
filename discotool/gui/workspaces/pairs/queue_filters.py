"""The boxes above the queue: which pairs it shows, and in what order."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.corpus.pairs.pair import LACKING_ARGUMENTS, Flag, Order, QueueFilter
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import short_name
from discotool.gui.widgets.basics import button, column, language_name, row
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.workspaces.pairs.badges import flag_icon
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.project.pairs import browsing

# Each sets a filter's `statuses` and `lacking_arguments`.
_STATUSES = {
    "Needs review": QueueFilter(statuses=(Status.UNSEEN,)),
    "Curated": QueueFilter(statuses=(Status.REVIEWED, Status.BULK_ACCEPTED)),
    "Reviewed one by one": QueueFilter(statuses=(Status.REVIEWED,)),
    "Bulk-accepted": QueueFilter(statuses=(Status.BULK_ACCEPTED,)),
    "Unseen or bulk-accepted": QueueFilter(statuses=(Status.UNSEEN, Status.BULK_ACCEPTED)),
    "Lacking arguments": LACKING_ARGUMENTS,
    "Discarded": QueueFilter(statuses=(Status.DISCARDED,)),
    "All pairs": QueueFilter(),
}

_ORDERS = {
    "Document order": Order.DOCUMENT,
    "Riskiest first": Order.RISKIEST,
    "Least confident first": Order.CONFIDENCE,
    "Disagreements first": Order.DISAGREEMENT,
    "Random order": Order.RANDOM,
}


class QueueFilters(QWidget):
    # The keyboard should go back to the text.
    left = Signal()

    def __init__(self, controller: PairsController) -> None:
        super().__init__()
        self._controller = controller
        controller.refiltered.connect(self.recount)
        self.curated = FilterBox("Curated language")
        self.curated.setToolTip("Which sentences are decided. With one language, the other is only evidence")
        self.curated.activated.connect(self._curate)
        # By the field of `QueueFilter` that each sets.
        names = {"picked": "List", "languages": "Languages", "statuses": "Status", "flags": "Flag"}
        self.boxes = {
            key: FilterBox(name) for key, name in (names | {"order": "Order", "sense": "Sense"}).items()
        }
        self.fields = {
            "connective": QLineEdit(placeholderText="With the connective…", clearButtonEnabled=True),
            "document": QLineEdit(placeholderText="In documents named…", clearButtonEnabled=True),
        }
        for box in self.boxes.values():
            box.activated.connect(self._filter)
        self.boxes["flags"].opening.connect(self._count_flags)
        for field in self.fields.values():
            field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            field.editingFinished.connect(self._filter)
            field.returnPressed.connect(self.left)
            field.textChanged.connect(self._filter_if_cleared)
        self._more, self._unfold = QWidget(), button("More", self.recount, focus=False)
        self._more.setLayout(column(self.boxes["sense"], *self.fields.values(), spacing=6))
        self._unfold.setCheckable(True)
        last = row(self.boxes["order"], self._unfold, spacing=6)
        last.setStretch(0, 1)
        boxes = (self.boxes[key] for key in names)
        self.setLayout(column(self.curated, *boxes, last, self._more, margin=10, spacing=6))

    def ask_for(self, key: str) -> None:
        if key in ("sense", *self.fields):
            self._unfold.setChecked(True)
            self._more.show()
        if key in self.fields:
            self.fields[key].setFocus()
            self.fields[key].selectAll()
        else:
            self.boxes[key].showPopup()

    def recount(self) -> None:
        project, chosen = self._controller.project, self._controller.queue.filter
        pairs, builds = browsing.language_pairs(project), browsing.pick_names(project)
        self._offer_languages(sorted(set().union(*pairs)), chosen.curated_language)
        pairs = [pair for pair in pairs if chosen.curated_language in (None, *pair)]
        options: dict[str, dict[str, Any]] = {
            "picked": {"The whole corpus": "", **{name: name for name in builds}},
            "languages": {
                "All languages": (),
                **{" – ".join(map(language_name, pair)): pair for pair in pairs},
            },
            "statuses": _STATUSES,
            "flags": {
                "Any flag or none": (),
                "Any flag but agree": tuple(flag for flag in Flag if flag != Flag.AGREE),
                **{flag.capitalize(): (flag,) for flag in Flag},
            },
            "order": _ORDERS,
            "sense": {"Any sense": "", **{short_name(s): s for s in self._controller.scheme.definitions}},
        }
        status = QueueFilter(statuses=chosen.statuses, lacking_arguments=chosen.lacking_arguments)
        for key, box in self.boxes.items():
            box.offer(options[key], status if key == "statuses" else getattr(chosen, key))
        for index, flag in enumerate(Flag, start=2):
            self.boxes["flags"].setItemIcon(index, flag_icon(flag))
        for key, field in self.fields.items():
            if not field.hasFocus():
                field.blockSignals(True)
                field.setText(getattr(chosen, key))
                field.blockSignals(False)
        self.boxes["languages"].setVisible(len(pairs) > 1)
        self.boxes["picked"].setVisible(bool(builds))
        # A filter that is in force is never out of sight.
        if chosen.sense or chosen.connective or chosen.document:
            self._unfold.setChecked(True)
        self._more.setVisible(self._unfold.isChecked())

    def _offer_languages(self, languages: list[str], chosen: str | None) -> None:
        every = "Curate all languages" if len(languages) > 2 else "Curate both languages"
        alone = {f"Curate {language_name(language)} alone": language for language in languages}
        self.curated.offer({every: None, **alone}, chosen)
        self.curated.setVisible(len(languages) > 1)

    def _curate(self, *_: object) -> None:
        self._controller.perform(partial(self._controller.curate, self.curated.value))

    def _count_flags(self) -> None:
        """Counts the flags only when their box opens, since a large corpus would hold up the keys."""
        counts = browsing.flag_counts(self._controller.project, self._controller.queue.filter)
        for index, flag in enumerate(Flag, start=2):
            self.boxes["flags"].setItemText(index, f"{flag.capitalize()} ({counts[flag]:,})")

    def _filter_if_cleared(self, text: str) -> None:
        if not text:
            self._filter()

    def _filter(self, *_: object) -> None:
        values = {key: box.value for key, box in self.boxes.items()}
        status = self.boxes["statuses"].value
        values |= {"statuses": status.statuses, "lacking_arguments": status.lacking_arguments}
        values |= {key: field.text().strip() for key, field in self.fields.items()}
        if (
            wanted := replace(self._controller.queue.filter, **values)
        ) != self._controller.queue.filter or self.sender() in self.boxes.values():
            self._controller.set_filter(wanted)
            self.recount()
