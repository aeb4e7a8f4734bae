"""Import, open, accept, filter, search and bulk-accept at 20,000 and 200,000 pairs. Needs a display.

The pairs are copies of NTREX, each with its number as a last word, in documents of 80 lines. Their
suggestions are generated: every copy gets what the real models found in the original.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from common import parser
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from window import launch_seconds

from discotool.corpus.pairs.pair import Flag, Order, QueueFilter
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.relations.reviews import Status
from discotool.gui.shell.main_window import MainWindow
from discotool.models.jobs import Batch, Read, Readings
from discotool.project.file.opening import open_project
from discotool.project.lexicon import editing as lexicon_editing
from discotool.project.models import versions
from discotool.project.pairs import goals, suggesting
from discotool.project.runners import InProcess, Priority

FILTERS = {
    "flags": (Flag.PROJECTED,),
    "connective": "ama",
    "sense": "Comparison",
    "document": "_101",
    "order": Order.CONFIDENCE,
    "statuses": (),
}
SEARCHES = (
    {"text": "ama"},
    {"text": "the"},
    {"text": "çünkü*"},
    {"text": "nowhere to be found"},
    {"connective": "ama"},
)


class Replay:
    """Has the real models read each original once."""

    def __init__(self) -> None:
        self.predictions: dict[Any, Any] = {}
        self.alignments: dict[Any, Any] = {}
        self.chances: dict[Any, Any] = {}
        self.near_misses: dict[Any, Any] = {}

    def run(self, job: Read, priority: Priority, progress: Any = None) -> Readings:
        pairs = [(source[:-1], target[:-1]) for source, target in job.to_align]
        new = [pair for pair in pairs if pair not in self.alignments]
        if new:
            batches = [
                Batch(model=b.model, language=b.language, sentences=[words[:-1] for words in b.sentences])
                for b in job.to_tag
            ]
            read = InProcess().run(Read(encoder=job.encoder, to_tag=batches, to_align=new), priority)
            self.predictions |= read.predictions
            self.chances |= read.chances
            self.near_misses |= read.near_misses
            self.alignments |= zip(new, read.alignments, strict=True)
        tagged = {
            (b.language, w): self.predictions[b.language, w[:-1]] for b in job.to_tag for w in b.sentences
        }
        chances = {key: self.chances.get((key[0], key[1][:-1]), {}) for key in tagged}
        near = {key: self.near_misses.get((key[0], key[1][:-1]), []) for key in tagged}
        return Readings(
            predictions=tagged,
            alignments=[self.alignments[pair] for pair in pairs],
            chances=chances,
            near_misses=near,
        )


def imported(corpora: Path, folder: Path, size: int) -> Path:
    paths, project = [folder / "en.txt", folder / "tr.txt"], folder / f"{size}.discotool"
    for path in paths:
        lines = (corpora / "ntrex" / path.name).read_text(encoding="utf-8").splitlines()
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{lines[n % len(lines)]} {n // len(lines)}\n" for n in range(size))
    (folder / "ids.txt").write_text("".join(f"talk_{n // 80}\n" for n in range(size)), encoding="utf-8")
    command = [sys.executable, "-m", "discotool", "import", project, *paths, "--lang", "en,tr", "--json"]
    command += ["--documents", folder / "ids.txt"]
    start, process = time.perf_counter(), subprocess.Popen(command, stdout=subprocess.PIPE)
    peak, seconds = os.wait4(process.pid, 0)[2].ru_maxrss / 1000, time.perf_counter() - start
    print(
        f"Import of {json.load(process.stdout or sys.stdin)['pairs']:,} pairs: {seconds:.1f} s, {peak:.0f} MB"
    )
    return project


def wait(condition: Callable[[], object] = bool, most: float = 600) -> None:
    start, loop = time.perf_counter(), QEventLoop()
    while not condition() and time.perf_counter() - start < most:
        QTimer.singleShot(2, loop.quit)
        loop.exec()


class Bench:
    def __init__(self, project: Path) -> None:
        self.window, self.peak = MainWindow(), 0
        self.window.show()
        self.window.open_path(project)
        assert self.window.view
        self.view = self.window.view
        # Until the worker has started and is idle.
        wait(most=8)

    def seconds(self, act: Callable[[], object], done: Callable[[], object] = lambda: True) -> float:
        """Until the result is painted."""
        start = time.perf_counter()
        act()
        wait(done)
        QApplication.processEvents()
        took = time.perf_counter() - start
        self.peak = max(self.peak, psutil.Process().memory_info().rss)
        return took

    def act(self, id_: str) -> None:
        self.window.actions_by_id[id_].trigger()

    def accept(self, title: str) -> None:
        """A key is due every 130 ms. Time spent on other work past that moment counts too."""
        times, press = [], partial(QTest.keyClick, self.view.pairs.canvas, Qt.Key.Key_Return)
        first = self.view.pairs.controller.row
        for _ in range(200):
            due = time.perf_counter() + 0.13
            wait(most=0.13)
            times.append((time.perf_counter() - due + self.seconds(press)) * 1000)
        held = first + 200 - self.view.pairs.controller.row
        figures = f"median {median(times):.0f} ms, p95 {quantiles(times, n=20)[-1]:.0f} ms"
        print(f"Accept, {title}: {figures}; {held} of 200 keys held back", flush=True)

    def accept_with_target_and_lexicon(self, lexicon: Path) -> None:
        project = self.view.project
        took = self.seconds(partial(lexicon_editing.read_file, project, "tr", lexicon))
        print(f"A lexicon read: {took:.0f} s")
        lexicon_editing.set_rule(project, "tr", "ise", never=True)
        goals.set_goal(project, Goal("tr", 0.95))
        self.view.pairs.controller.go_to_goal()
        wait(lambda: self.view.pairs.controller.tracker.standing)
        wait(most=5)
        self.accept("with a target and a lexicon")
        goals.set_goal(project, None)
        self.view.pairs.controller.go_to_goal()
        self.view.pairs.show_only(QueueFilter(statuses=(Status.UNSEEN,)))

    def filter(self) -> None:
        for key, value in (*FILTERS.items(), ("order", Order.DISAGREEMENT), ("order", Order.RANDOM)):
            wanted = replace(QueueFilter(statuses=(Status.UNSEEN,)), **{key: value})
            took = self.seconds(partial(self.view.pairs.show_only, wanted))
            print(f"{key} {value}: {took * 1000:.0f} ms, {len(self.view.pairs.controller.queue.ids):,} rows")
        self.view.pairs.show_only(QueueFilter(statuses=(Status.UNSEEN,)))

    def curate_one_language(self) -> None:
        controller = self.view.pairs.controller
        print(f"Curate one language: {self.seconds(partial(controller.curate, 'tr')) * 1000:.0f} ms")
        self.filter()
        self.accept("in one language")
        controller.curate(None)

    def search(self) -> None:
        search = self.view.search
        self.act("show_search")
        for typed in SEARCHES:
            for key, field in search.fields.items():
                field.setText(typed.get(key, ""))
            first = self.seconds(search.start, lambda: search.table.hits or self.window.tasks.idle)
            whole = first + self.seconds(bool, lambda: self.window.tasks.idle)
            print(f"Search {typed}: shown in {first:.3f} s, all {len(search.table.hits):,} in {whole:.3f} s")

    def documents(self) -> None:
        took = self.seconds(partial(self.act, "show_documents"))
        print(f"Documents opened with {len(self.view.documents.table.rows):,} in {took:.2f} s")
        self.act("show_pairs")

    def undo_import(self) -> None:
        for id_ in ("undo", "redo"):
            print(f"{id_}: {self.seconds(partial(self.act, id_)):.2f} s; {self.window.message.text()}")

    def bulk_accept(self) -> None:
        controller = self.view.groups.controller
        print(f"Groups listed: {self.seconds(partial(self.act, 'show_groups')) * 1000:.0f} ms")
        # A deciding key waits until what it decides could have been seen.
        wait(most=0.13)
        print(f"A screenful accepted: {self.seconds(partial(self.act, 'groups.accept')) * 1000:.0f} ms")
        controller.members = controller.members[:5000]
        size = len(controller.members)
        wait(most=0.13)
        for id_ in ("groups.accept_all", "undo", "redo", "undo", "undo"):
            print(f"{id_}: {self.seconds(partial(self.act, id_)):.2f} s; {self.window.message.text()}")
        assert size
        took = self.seconds(partial(self.act, "groups.kind"), lambda: self.window.tasks.idle)
        print(f"Sentences without suggestions grouped: {took:.1f} s")


def measure(corpora: Path, project: Path) -> None:
    _application, bench = QApplication([]), Bench(project)
    bench.undo_import()
    bench.filter()
    bench.accept("worker idle")
    bench.curate_one_language()
    bench.accept_with_target_and_lexicon(corpora / "lexicons" / "TCL.xml")
    bench.documents()
    bench.search()
    bench.bulk_accept()
    bench.act("show_pairs")
    # As after a retrain, the worker has every pair to read again.
    versions.use(bench.view.project, "tr", 0)
    wait(most=20)
    bench.accept("while the worker runs")
    assert not bench.window.tasks.idle
    print(f"The window's peak resident memory: {bench.peak / 1e6:.0f} MB")
    bench.window.close()


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--keep", type=Path, help="a folder to make the projects in, and stop")
    arguments.add_argument(
        "--measure", type=Path, help="only measure the window on this project, changing it"
    )
    options = arguments.parse_args()
    with TemporaryDirectory() as folder:
        os.environ["DISCOTOOL_HOME"] = folder
        if options.measure:
            print(f"Launch: {median(launch_seconds('open', options.measure) for _ in range(3)):.2f} s")
            measure(options.corpora, options.measure)
            return
        projects = [
            imported(options.corpora, options.keep or Path(folder), size) for size in (20_000, 200_000)
        ]
        replay = Replay()
        for project in projects:
            with closing(open_project(project)) as db:
                suggesting.suggest(db, replay, batch_size=1000)  # type: ignore[arg-type]
            print(f"{project.name}: {project.stat().st_size / 1e6:.0f} MB", flush=True)
            if not options.keep:
                # In a process of its own, which has not loaded the models.
                subprocess.run([sys.executable, __file__, options.corpora, "--measure", project], check=True)


if __name__ == "__main__":
    main()
