"""Times the window on large corpora: keys, filters, searches and the bulk steps. Needs a display.

The pairs are copies of NTREX, each with its number as a last word, in documents of 80 lines. Their
suggestions are generated: every copy gets what the real models found in the original.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from common import parser
from inputs import Replay, replay_suggestions, write_document_ids, write_numbered_lines
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from window import launch_seconds

from discotool.corpus.pairs.pair import Flag, Order, QueueFilter
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.relations.concordance import Query
from discotool.corpus.relations.reviews import Status
from discotool.gui.shell.main_window import MainWindow
from discotool.project import history
from discotool.project.file import backing_up
from discotool.project.lexicon import editing as lexicon_editing
from discotool.project.models import versions
from discotool.project.pairs import goals
from discotool.project.search import bulk_editing, searching

# How many cases or hits a bulk step decides, if there are so many.
BULK = 5000
OTHER_SENSE = "Comparison.Contrast"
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


def build(corpora: Path, project: Path, size: int, replay: Replay) -> None:
    """The project gets its name only once it is whole, so that a broken run leaves none to reuse."""
    with TemporaryDirectory(dir=project.parent) as scratch:
        texts = [Path(scratch, "en.txt"), Path(scratch, "tr.txt")]
        for text in texts:
            write_numbered_lines(corpora / "ntrex" / text.name, text, size)
        ids = Path(scratch, "ids.txt")
        write_document_ids(ids, size)
        draft = Path(scratch, project.name)
        command = [sys.executable, "-m", "discotool", "import", draft, *texts, "--lang", "en,tr", "--json"]
        start = time.perf_counter()
        process = subprocess.Popen([*command, "--documents", ids], stdout=subprocess.PIPE)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss / 1000
        seconds = time.perf_counter() - start
        pairs = json.load(process.stdout or sys.stdin)["pairs"]
        print(f"Import of {pairs:,} pairs: {seconds:.1f} s, {peak:.0f} MB", flush=True)
        replay_suggestions(draft, replay)
        draft.rename(project)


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

    def accept_with_target(self) -> None:
        """The bulk steps have left a lexicon in the project."""
        project = self.view.project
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

    def bulk(self, title: str, act: Callable[[], object], done: Callable[[], object] = lambda: True) -> None:
        # A deciding key waits until what it decides could have been seen.
        wait(most=0.3)
        before = time.process_time()
        took = self.seconds(act, done)
        print(f"{title}: {took:.2f} s, {time.process_time() - before:.2f} s of CPU", flush=True)

    def step(self, title: str, act: Callable[[], object], *, redo: bool = False) -> None:
        """Times a step, and the undo that leaves the project as it was for the next."""
        before = history.next_step(self.view.project)
        self.bulk(title, act)
        step = history.next_step(self.view.project)
        assert step and step != before, self.window.message.text()
        print(f"  It was “{step.name}”")
        for id_ in ("undo", "redo", "undo") if redo else ("undo",):
            self.bulk(f"  {id_}", partial(self.act, id_))
        assert history.next_step(self.view.project) == before

    def in_a_thread(self, work: Callable[..., object], *arguments: object, **options: object) -> object:
        """Runs a step as a dialog of the window does."""
        return self.window.tasks.wait_for("Saving", partial(work, self.view.project, *arguments, **options))

    def decide_group(self, id_: str, sense: str | None = None) -> None:
        controller = self.view.groups.controller
        controller.members = controller.members[:BULK]
        controller.sense = sense
        self.act(id_)

    def bulk_groups(self) -> None:
        controller = self.view.groups.controller
        self.bulk("List the groups", partial(self.act, "show_groups"))
        self.step("Accept a screenful", partial(self.act, "groups.accept"))
        for title, id_, sense in (
            ("Accept a group", "groups.accept_all", None),
            ("Accept it with another sense", "groups.accept_all", OTHER_SENSE),
            ("Reject it", "groups.reject_all", None),
        ):
            controller.go_to(0)
            self.step(title, partial(self.decide_group, id_, sense), redo=title == "Accept a group")
        grouping = partial(self.act, "groups.kind")
        self.bulk("Group the sentences without suggestions", grouping, lambda: self.window.tasks.idle)
        self.step("Accept a group of those", partial(self.decide_group, "groups.accept_all"))

    def bulk_search(self) -> None:
        self.act("show_search")
        hits = searching.search(self.view.project, Query(connective="ve"))[:BULK]
        plans = []

        def preview() -> None:
            plans.append(self.in_a_thread(bulk_editing.plan, hits, bulk_editing.Verb.SENSE, OTHER_SENSE))

        self.bulk(f"Preview a new sense for {len(hits):,} hits", preview)
        self.step("Set it", partial(self.in_a_thread, bulk_editing.apply, *plans))

    def bulk_lexicon(self, lexicon: Path) -> None:
        self.act("show_pairs")
        rule = partial(self.in_a_thread, lexicon_editing.set_rule, "tr", "ama", sense=OTHER_SENSE)
        self.step("A standing rule", rule)
        self.bulk("Read a lexicon", partial(self.in_a_thread, lexicon_editing.read_file, "tr", lexicon))

    def bulk_steps(self, lexicon: Path) -> None:
        # Else the first of them would make the backup that the window makes every quarter of an hour.
        self.bulk("Back up", partial(self.in_a_thread, backing_up.back_up))
        self.bulk_groups()
        self.bulk_search()
        self.bulk_lexicon(lexicon)


def measure(corpora: Path, project: Path, *, only_bulk: bool) -> None:
    if not only_bulk:
        print(f"Launch: {median(launch_seconds('open', project) for _ in range(3)):.2f} s")
    _application, bench = QApplication([]), Bench(project)
    if not only_bulk:
        bench.undo_import()
        bench.filter()
        bench.accept("worker idle")
        bench.curate_one_language()
        bench.documents()
        bench.search()
    bench.bulk_steps(corpora / "lexicons" / "TCL.xml")
    if not only_bulk:
        bench.accept_with_target()
        # As after a retrain, the worker has every pair to read again.
        versions.use(bench.view.project, "tr", 0)
        wait(most=20)
        bench.accept("while the worker runs")
        assert not bench.window.tasks.idle
    print(f"The window's peak resident memory: {bench.peak / 1e6:.0f} MB")
    bench.window.close()


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--sizes", type=int, nargs="+", default=[30_000, 200_000], help="numbers of pairs")
    arguments.add_argument("--keep", type=Path, help="a folder that keeps the projects for later runs")
    arguments.add_argument("--bulk", action="store_true", help="time only the bulk steps")
    arguments.add_argument("--measure", type=Path, help="only time the window on this project, changing it")
    options = arguments.parse_args()
    with TemporaryDirectory() as scratch:
        os.environ["DISCOTOOL_HOME"] = scratch
        if options.measure:
            measure(options.corpora, options.measure, only_bulk=options.bulk)
            return
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        replay = Replay()
        for size in options.sizes:
            project = folder / f"{size}.discotool"
            if not project.exists():
                build(options.corpora, project, size, replay)
            print(f"{project.name}: {project.stat().st_size / 1e6:.0f} MB", flush=True)
            copy = shutil.copyfile(project, Path(scratch, f"copy of {project.name}"))
            # In a process of its own, which has not loaded the models.
            command = [sys.executable, __file__, options.corpora, "--measure", copy]
            subprocess.run([*command, "--bulk"] if options.bulk else command, check=True)


if __name__ == "__main__":
    main()
