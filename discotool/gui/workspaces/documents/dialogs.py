"""The dialogs that change, remove and split documents."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from discotool.corpus.text.splits import SPLITS
from discotool.gui.widgets.basics import label, named, row
from discotool.gui.widgets.fields import FormDialog, LanguageField, choice
from discotool.project.documents.document_edits import DocumentSummary, DocumentUpdate, title_of

Apply = Callable[[DocumentUpdate], None]


class _ChangeDialog(FormDialog):
    def __init__(
        self, parent: QWidget, title: str, verb: str, chosen: Sequence[DocumentSummary], apply: Apply
    ) -> None:
        super().__init__(parent, title, verb)
        self._apply = apply
        self.setMinimumWidth(480)
        self.form.addRow("Applies to", label(title_of(chosen), wrap=True))

    def finish(self, about: str, first: QWidget) -> None:
        self.say(about)
        self.lay_out(None)
        first.setFocus()


class RenameDialog(_ChangeDialog):
    def __init__(self, parent: QWidget, chosen: Sequence[DocumentSummary], apply: Apply) -> None:
        super().__init__(parent, "Rename", "Rename", chosen, apply)
        self.name = QLineEdit("" if chosen[1:] else chosen[0].name)
        self.name.selectAll()
        self.form.addRow("Name", self.name)
        several = " Each gets its number after the name, in the order of the table." if chosen[1:] else ""
        self.finish(
            f"Exports use this name. A PDTB folder keeps the file names that it came with.{several}",
            self.name,
        )

    def submit(self) -> None:
        self._apply(DocumentUpdate(name=self.name.text()))


class LanguageDialog(_ChangeDialog):
    def __init__(self, parent: QWidget, chosen: Sequence[DocumentSummary], apply: Apply) -> None:
        super().__init__(parent, "Change the Language", "Change", chosen, apply)
        self.language = LanguageField([chosen[0].language])
        self.form.addRow("Language", self.language)
        self.finish("Your annotations stay, and the models read the text again.", self.language)
        if edit := self.language.lineEdit():
            edit.selectAll()

    def submit(self) -> None:
        self._apply(DocumentUpdate(language=self.language.tag))


class SplitDialog(_ChangeDialog):
    def __init__(self, parent: QWidget, chosen: Sequence[DocumentSummary], apply: Apply) -> None:
        super().__init__(parent, "Move to a Split", "Move", chosen, apply)
        self.split = choice({split: split for split in SPLITS})
        self.split.setCurrentIndex(SPLITS.index(chosen[0].split))
        self.form.addRow("Split", self.split)
        self.finish("Their translations move too. The test split is never trained on.", self.split)

    def submit(self) -> None:
        self._apply(DocumentUpdate(split=self.split.currentData()))


class MetadataDialog(_ChangeDialog):
    def __init__(
        self, parent: QWidget, chosen: Sequence[DocumentSummary], apply: Apply, keys: Sequence[str]
    ) -> None:
        super().__init__(parent, "Set Metadata", "Set", chosen, apply)
        self.key, self.value = QComboBox(editable=True), QLineEdit()
        self.key.addItems(list(dict.fromkeys([*keys, "speaker", "cycle", "version"])))
        self.key.setCurrentText("")
        self.form.addRow("Key", self.key)
        self.form.addRow("Value", self.value)
        self.finish(
            "For example, the key “speaker” with the value “Ada”. An empty value removes the key.", self.key
        )

    def submit(self) -> None:
        self._apply(DocumentUpdate(metadata={self.key.currentText(): self.value.text()}))


class ConfirmDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, text: str, act: Callable[[], None]) -> None:
        super().__init__(parent, title, verb)
        self._act = act
        self.setMinimumWidth(520)
        self.text = label(text, wrap=True)
        self.form.addRow(self.text)
        self.lay_out(None)

    def submit(self) -> None:
        self._act()


class SplitCorpusDialog(FormDialog):
    def __init__(self, parent: QWidget, deal: Callable[[Sequence[int], int], None]) -> None:
        super().__init__(parent, "Split the Corpus", "Split")
        self._deal = deal
        self.shares = [
            named(QSpinBox(maximum=100, value=share), split)
            for split, share in zip(SPLITS, (80, 10, 10), strict=True)
        ]
        self.seed = QSpinBox(maximum=10**6)
        self.form.addRow(
            "Shares", row(*(part for box in self.shares for part in (label(box.accessibleName()), box)), None)
        )
        self.form.addRow("Seed", row(self.seed, None))
        self.say(
            "Each document is assigned afresh, whole and with its translations, so that each split nears "
            "its share of the sentences. The same seed gives the same splits. You can undo this."
        )
        self.lay_out(None)
        self.shares[0].selectAll()

    def submit(self) -> None:
        self._deal([box.value() for box in self.shares], self.seed.value())
