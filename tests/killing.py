"""Kills a process that edits and runs a job in turn, and then examines the project.

`python tests/killing.py 200` makes that many kills, shared among the jobs.
"""

import itertools
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import RESULT, Script, all_pairs, lesson, pair_of, parallel_project, tree

import discotool
from discotool.project.file.opening import open_project
from discotool.project.pairs import curating
from discotool.project.team.handing_out import hand_out

# Each with the longest wait before the kill, in seconds: a few rounds of it.
JOBS = {"edit": 0.4, "import": 0.5, "merge": 0.4, "documents": 0.5, "export": 0.4, "train": 4}
PAIRS, IMPORTED, HANDED, ANNOTATORS = 200, 250, 10, 6


def prepare(folder):
    source, target = ("\n".join(f"{n} {word} x" for n in range(PAIRS)) for word in ("so", "yani"))
    with parallel_project(folder, source, target, Script({"so": RESULT}, {"so": "yani"})) as db:
        for number in range(ANNOTATORS):
            rows = range(PAIRS - HANDED + 1, PAIRS + 1)
            hand_out(db, folder / f"{number}.discotool", f"annotator {number}", rows=rows)
            with closing(open_project(folder / f"{number}.discotool")) as own:
                for pair in all_pairs(own):
                    curating.accept_pair(own, pair)
    (folder / "lesson_train.conllu").write_text(lesson(size=24), encoding="utf-8")
    with discotool.Project(db.path) as project:
        project.import_files(folder / "lesson_train.conllu", lang="de")
        project.export(folder / "expected", lang="de")


def work(folder, job):
    """Says what it has finished, a line at a time."""
    project, db = discotool.Project(folder / "p.discotool"), open_project(folder / "p.discotool")
    pairs = iter(range(1, PAIRS - HANDED + 1))
    for number in itertools.count():
        db.catch_up()
        # The undo must meet the removal, and no edit after it.
        if (job, number % 3) != ("documents", 1) and (pair := next(pairs, None)):
            curating.accept_pair(db, pair_of(db, pair))
            print("edited", flush=True)
        if job == "import":
            for name in "ab":
                lines = (f"{name} {number} {n}\n" for n in range(IMPORTED))
                (folder / name).write_text("".join(lines), encoding="utf-8")
            project.import_files(folder / "a", folder / "b", lang="pt,ru")
        elif job == "merge":
            project.merge(folder / f"{number % ANNOTATORS}.discotool")
        elif job == "documents":
            steps = (
                partial(project.documents, "d", remove=True),
                project.undo,
                partial(project.split, seed=number),
            )
            steps[number % 3]()
        elif job == "export":
            project.export(folder / f"out{number}", lang="de")
        elif job == "train":
            project.train("de")
        print("done", flush=True)


def kill(prepared, job, seed):
    """Returns whether the kill left a transaction to roll back."""
    with TemporaryDirectory() as name:
        folder = shutil.copytree(prepared, Path(name, "copy"))
        with subprocess.Popen([sys.executable, __file__, folder, job], stdout=subprocess.PIPE) as child:
            said = [child.stdout.readline() for _ in range(2 if job == "train" else 1)]
            time.sleep(random.Random(seed).uniform(0, JOBS[job]))
            assert child.poll() is None, "it ended by itself"
            child.kill()
            acknowledged = Counter(line.strip().decode() for line in (*said, *child.stdout))
        interrupted = (folder / "p.discotool-journal").exists()
        examine(folder, job, acknowledged["edited"], acknowledged["done"])
        return interrupted


def examine(folder, job, edits, jobs):
    """The one that was under way may have landed too, but only whole."""
    with discotool.Project(folder / "p.discotool") as project:
        assert project.check()["damage"] == []
        figures, documents = project.stats(), project.documents()["documents"]
    splits = {one["id"]: one["split"] for one in documents}
    with closing(open_project(folder / "p.discotool")) as db:
        pairs = all_pairs(db)[:PAIRS]
        with db.store.read() as connection:
            models = connection.exec_driver_sql("SELECT count(*) FROM models").scalar()
    reviewed = sum(pair.status == "reviewed" for pair in pairs)
    assert reviewed in (edits, edits + 1)
    for number, pair in enumerate(pairs):
        assert [len(side.accepted) for side in pair.sides] == [number < reviewed] * 2
    assert all(len({splits[id_] for id_ in (one["id"], *one["translations"])}) == 1 for one in documents)
    removed = "d" not in [one["name"] for one in documents]
    assert removed in ((jobs % 3 == 1, jobs % 3 == 0) if job == "documents" else (False,))
    merged = (
        sum(layer["relations"] for layer in figures["layers"].values())
        - (0 if removed else 24)
        - 2 * reviewed
    ) / (2 * HANDED)
    landed = {"import": (figures["pairs"] - PAIRS) / IMPORTED, "merge": merged, "train": models}
    landed["export"] = len(outputs := list(folder.glob("out*")))
    for name, count in landed.items():
        most = ANNOTATORS if name == "merge" else jobs + 1
        assert count in ((min(jobs, most), min(jobs + 1, most)) if name == job else (0,)), (name, count, jobs)
    assert all(tree(output) == tree(folder / "expected") for output in outputs)
    for backup in folder.glob("p.backups/*.discotool"):
        with discotool.Project(backup) as project:
            assert project.check()["ok"]


def main(count):
    with TemporaryDirectory() as name:
        prepare(Path(name))
        # Training is slow to start, so it takes a tenth.
        jobs = itertools.islice(itertools.cycle([*[*JOBS][:5] * 2, "edit", "train"]), count)
        tally = Counter((job, kill(name, job, seed)) for seed, job in enumerate(jobs))
    for job in JOBS:
        print(f"{job}: {tally[job, True] + tally[job, False]} kills, {tally[job, True]} within a transaction")


if __name__ == "__main__":
    work(Path(sys.argv[1]), sys.argv[2]) if len(sys.argv) > 2 else main(int(sys.argv[1]))
