"""The dialog that chooses where models are downloaded from."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.gui.widgets.fields import FormDialog
from discotool.project.models.encoders import mirror, set_mirror


class MirrorDialog(FormDialog):
    def __init__(self, parent: QWidget, chosen: Callable[[], object]) -> None:
        super().__init__(parent, "Download from a Mirror", "Use it")
        self._chosen = chosen
        self.address = QLineEdit(mirror(), placeholderText="https://example.org")
        self.form.addRow("Address", self.address)
        self.say(
            "If your network blocks huggingface.co, give the address of a mirror of that site. It is used "
            "for all your projects. To stop using a mirror, leave the address empty."
        )
        self.lay_out(None)

    def submit(self) -> None:
        set_mirror(self.address.text())
        self._chosen()
