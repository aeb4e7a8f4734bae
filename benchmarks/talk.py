"""How fast a talk of 12,000 characters with 500 relations opens, and an edit shows. Needs a display."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from common import discotool
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from discotool.corpus.relations.relation import Relation
from discotool.formats.pdtb.pdtb_records import Offsets, new_record
from discotool.gui.shell.application import new_window
from discotool.gui.widgets import theme

SENTENCE, SENTENCES, RELATIONS = "我来了，但是他走了。", 1200, 500


def milliseconds(act: Callable[[], object]) -> float:
    """Until it is painted."""
    start = time.perf_counter()
    act()
    QApplication.processEvents()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    application = QApplication([])
    theme.apply(application)
    starts = range(0, RELATIONS * len(SENTENCE), len(SENTENCE))
    relations = (
        Relation(
            "Explicit", ((at + 4, at + 6),), ("Comparison.Contrast",), ((at, at + 3),), ((at + 4, at + 9),)
        )
        for at in starts
    )
    records = "".join("|".join(new_record(relation, Offsets(""))) + "\n" for relation in relations)
    with TemporaryDirectory() as name:
        os.environ["DISCOTOOL_HOME"], project = name, Path(name) / "talk.discotool"
        for folder, text in (("raw", SENTENCE * SENTENCES), ("ann", records)):
            (Path(name) / folder).mkdir()
            (Path(name) / folder / "talk.txt").write_text(text, encoding="utf-8")
        discotool("import", project, name, "--lang", "zh")
        window = new_window()
        window.show()
        window.open_path(project)
        # The models' process must have started, or it would take the cores.
        QTest.qWait(15_000)
        print(f"Opening: {milliseconds(window.actions_by_id['show_talk'].trigger):.0f} ms")

        def press(key: Qt.Key) -> float:
            QTest.qWait(30)
            return milliseconds(lambda: QTest.keyClick(QApplication.focusWidget(), key))

        def measure(when: str) -> None:
            keys = Qt.Key.Key_N, Qt.Key.Key_Right, Qt.Key.Key_W
            moves, _, edits = zip(*([press(key) for key in keys] for _ in range(40)), strict=True)
            assert window.message.text() == "Saved: Set Arg2"
            for title, times in (("Going to a relation", moves), ("An edit", edits)):
                print(f"{title}, {when}: median {median(times):.0f} ms, slowest of 40 {max(times):.0f} ms")

        measure("while suggestions may still arrive")
        while not window.tasks.idle:
            QTest.qWait(500)
        measure("once the models have read the talk")
        window.close()


if __name__ == "__main__":
    main()
