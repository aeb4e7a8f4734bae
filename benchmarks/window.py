"""How long the curator waits in the real window, and the worker's peak memory. Needs a display."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from common import discotool, parser
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from discotool.gui.shell.main_window import MainWindow
from discotool.gui.shell.project_view import ProjectView

# Leaves as soon as the text of a pair has been painted.
LAUNCH = """
import os, sys
from discotool.cli import main
from discotool.gui.workspaces.pairs.canvas import Canvas
paint = Canvas.paintEvent
Canvas.paintEvent = lambda *arguments: (paint(*arguments), os._exit(0))
main(sys.argv[1:])
"""


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder, self.window, self.peak = folder, MainWindow(), 0
        self.window.show()

    @property
    def view(self) -> ProjectView:
        assert self.window.view
        return self.window.view

    def seconds_until(self, condition: Callable[[], object]) -> float:
        start, loop = time.perf_counter(), QEventLoop()
        while not condition():
            QTimer.singleShot(20, loop.quit)
            loop.exec()
            if pid := self.view.scheduler.worker.pid:
                self.peak = max(self.peak, psutil.Process(pid).memory_info().rss)
        return time.perf_counter() - start

    def first_suggestions(self, corpora: Path, copies: int) -> Path:
        paths = [self.folder / f"{language}.txt" for language in ("en", "tr")]
        for path in paths:
            lines = (corpora / "ntrex" / path.name).read_text(encoding="utf-8").splitlines()
            path.write_text("".join(f"{n} {line}\n" for n in range(copies) for line in lines), "utf-8")
        project = self.folder / f"pairs-{copies}.discotool"
        discotool("import", project, *paths, "--lang", "en,tr")
        # Opening starts the worker, which then loads torch and the encoder.
        start = time.perf_counter()
        self.window.open_path(project)
        controller = self.view.pairs.controller
        self.seconds_until(lambda: not controller.here.pair.stale)
        waited = time.perf_counter() - start
        print(f"From opening {len(controller.queue.ids):,} pairs to the first suggestions: {waited:.1f} s")
        return project

    def retrain(self, corpus: Path, language: str, size: int) -> None:
        whole, project = (self.folder / f"{name}-{size}.discotool" for name in ("whole", "retrain"))
        discotool("import", whole, corpus, "--lang", language)
        sentences = Path(discotool("export", whole, self.folder)["files"][1]).read_text("utf-8").split("\n\n")
        (self.folder / "some.conllu").write_text("\n\n".join(sentences[:size]) + "\n", "utf-8")
        discotool("import", project, self.folder / "some.conllu", "--lang", language, "--split", "train")
        self.window.open_path(project)
        for vectors in ("not cached", "cached"):
            self.view.retrain.button.click()
            waited = self.seconds_until(lambda: self.window.notice.text)
            print(f"Retrain, vectors {vectors}: {waited:.1f} s. {self.window.notice.text}")
            # Back to the starter, so that the next run compares and refits too.
            discotool("model", project, "--lang", language, "--use", 0)
            self.seconds_until(self.view.retrain.isEnabled)


def launch_seconds(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", LAUNCH, *map(str, arguments)], check=True)
    return time.perf_counter() - start


def main() -> None:
    corpora = parser(__doc__).parse_args().corpora
    _application = QApplication([])
    with TemporaryDirectory() as folder:
        os.environ["DISCOTOOL_HOME"] = folder
        bench = Bench(Path(folder))
        small = bench.first_suggestions(corpora, 1)
        waited = bench.seconds_until(lambda: bench.window.tasks.idle)
        print(f"Suggestions for all of them: {waited:.0f} s")
        large = bench.first_suggestions(corpora, 25)
        bench.retrain(corpora / "ted-mdb/tr/test", "tr", 150)
        bench.window.close()
        print(f"Worker's peak resident memory: {bench.peak / 1e9:.2f} GB")
        for command in (["demo"], ["open", small], ["open", large]):
            seconds = median(launch_seconds(*command) for _ in range(5))
            print(f"Launch to first paint, {Path(str(command[-1])).name}: {seconds:.2f} s")


if __name__ == "__main__":
    main()
