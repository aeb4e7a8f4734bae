"""Agreement and statistics in the window, with all of TED-CDB loaded as two annotators. Needs a display.

The second annotator is simulated: the same files, with a seeded tenth of the senses swapped and a twentieth
of the relations dropped. Each page is timed as the first thing asked for after opening the project.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser
from inputs import second_opinion
from PySide6.QtWidgets import QApplication
from scale import wait

from discotool.gui.shell.main_window import MainWindow

PAGES = ("Types", "Senses", "Connectives", "Translation", "Progress", "Agreement", "Adjudicate")


def measure(project: Path, page: str) -> None:
    _application, window = QApplication([]), MainWindow()
    window.show()
    window.open_path(project)
    view = window.view
    assert view
    window.actions_by_id["show_statistics"].trigger()
    # Until the worker has started and is idle.
    wait(most=4)
    start = time.perf_counter()
    if page == "Adjudicate":
        window.actions_by_id["show_adjudicate"].trigger()
    else:
        view.statistics.list.setCurrentRow(PAGES.index(page) + 1)
    wait(lambda: window.tasks.idle)
    for _ in range(3):
        QApplication.processEvents()
    print(f"{page}: {time.perf_counter() - start:.2f} s", flush=True)
    window.actions_by_id["show_pairs"].trigger()
    window.close()


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--measure", nargs=2, metavar=("PROJECT", "PAGE"), help="only time this page")
    arguments.add_argument("--keep", type=Path, help="a folder to leave the project in")
    options = arguments.parse_args()
    if options.measure:
        measure(Path(options.measure[0]), options.measure[1])
        return
    with TemporaryDirectory() as name:
        os.environ["DISCOTOOL_HOME"] = name
        project, corpus = (options.keep or Path(name)) / "team.discotool", options.corpora / "ted-cdb"
        discotool("import", project, corpus, "--lang", "zh", "--annotator", "first")
        print(discotool("stats", project)["types"])
        start = time.perf_counter()
        second = second_opinion(corpus, Path(name, "second"))
        added = discotool("merge", project, second, "--annotator", "second")["added"]
        print(f"Merged {added:,} relations in {time.perf_counter() - start:.1f} s", flush=True)
        for page in PAGES:
            subprocess.run(
                [sys.executable, __file__, options.corpora, "--measure", project, page], check=True
            )


if __name__ == "__main__":
    main()
