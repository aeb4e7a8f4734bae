"""Gives each field the name that a sighted user reads beside it or in it, for screen readers."""

from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

FIELDS = QLineEdit, QComboBox, QAbstractSpinBox, QPlainTextEdit, QAbstractItemView


def name_fields(root: QWidget) -> None:
    """Names the fields under `root` that have no accessible name yet."""
    for widget in (root, *root.findChildren(QWidget)):
        if isinstance(widget, (QLineEdit, QPlainTextEdit)) and not widget.accessibleName():
            widget.setAccessibleName(widget.placeholderText())
        if isinstance(layout := QWidget.layout(widget), QLayout):
            _name_within(layout, "")


def _name_within(layout: QLayout, name: str) -> None:
    """A label names the next field, also in a row that follows it."""
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if isinstance(widget, QLabel):
            name = widget.text().strip() if widget.property("role") != "quiet" else ""
        elif inner := item.layout():
            _name_within(inner, name)
            name = ""
        elif isinstance(widget, FIELDS):
            widget.setAccessibleName(widget.accessibleName() or name)
            name = ""
