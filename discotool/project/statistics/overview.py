"""The project in numbers."""

from collections import Counter
from typing import Any

from discotool.corpus.pairs.pair import QueueFilter
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report
from discotool.store.pairs import queue
from discotool.store.search import counts
from discotool.store.team.annotators import with_work


def stats(project: ProjectFile) -> Report:
    """`relations`, `types` and `senses` add up all layers, and `layers` has them apart."""
    with project.store.read() as connection:
        sizes = counts.sizes(connection, project.store.annotator)
        rows = {status.value: count for status, count in queue.status_counts(connection).items()}
        flags = {flag.value: count for flag, count in queue.flag_counts(connection, QueueFilter()).items()}
        together = _labels(*counts.types_and_senses(connection))
        each = {name: _labels(*counts.types_and_senses(connection, name)) for name in with_work(connection)}
    layers = {name: own for name, own in each.items() if own["relations"]}
    lines = [
        f"{count:>9,}  {name}" + (f", in {len(layers)} layers together" if several else "")
        for name, count in sizes.items()
        for several in [name == "relations" and len(layers) > 1]
    ]
    groups = {"Queue": rows, "Flags": flags}
    for name, own in layers.items():
        whose = f" in the layer of {name}" if len(layers) > 1 else ""
        groups |= {f"Types{whose}": own["types"], f"Senses{whose}": own["senses"]}
    for title, group in groups.items():
        if any(group.values()):
            lines += ["", title, *(f"{count:>9,}  {name}" for name, count in group.items())]
    return Report("\n".join(lines), {**sizes, "queue": rows, "flags": flags, **together, "layers": layers})


def _labels(types: Counter[str], senses: Counter[str]) -> dict[str, Any]:
    return {
        "relations": types.total(),
        "types": dict(types.most_common()),
        "senses": dict(senses.most_common()),
    }
