"""The choice between importing annotations as gold and as suggestions."""

from PySide6.QtWidgets import QFrame, QRadioButton, QSizePolicy

from discotool.corpus.errors import DiscotoolError
from discotool.gui.widgets.basics import column, label, row

_GOLD = "People made or checked them. They count as reviewed, and are trained on and exported as they are."
_MARKED = "Even with Gold, whatever the files mark as a model's, as bulk-accepted or as unreviewed stays so."
_SUGGESTIONS = "A program made them, or they need checking. They wait in the queue until you accept them."


class TrustChoice(QFrame):
    """Neither is chosen at first: a wrong guess would publish a program's labels as people's."""

    def __init__(self) -> None:
        super().__init__()
        self.gold, self.suggestions = QRadioButton("Gold"), QRadioButton("Suggestions")
        self.setProperty("role", "info")
        options = (
            column(option, label(meaning, wrap=True), spacing=2)
            for option, meaning in ((self.gold, _GOLD), (self.suggestions, _SUGGESTIONS))
        )
        heading = label("These files hold annotations. Import them as:", "heading")
        self.setLayout(
            column(heading, row(*options, spacing=24), label(_MARKED, wrap=True), margin=12, spacing=6)
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def require_choice(self) -> None:
        if not (self.gold.isChecked() or self.suggestions.isChecked()):
            self.show()
            raise DiscotoolError("Choose whether the annotations are gold or suggestions.")
