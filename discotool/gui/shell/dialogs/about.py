"""The About box."""

from PySide6.QtWidgets import QMessageBox, QWidget

from discotool.corpus.version import VERSION


def show_about(parent: QWidget) -> None:
    QMessageBox.about(
        parent,
        "About discotool",
        f"discotool {VERSION}\n\n"
        "Builds discourse corpora: models propose, curators decide.\n\n"
        "The starter models learned from TED-CDB (Long, Webber and Xiong 2020), TED-MDB (Zeyrek et al. 2019) "
        "and GDTB (the GUM annotators, Georgetown University).",
    )
