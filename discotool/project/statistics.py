"""The project in numbers."""

from discotool.corpus.pairs import QueueFilter
from discotool.project.opening import ProjectFile
from discotool.project.reports import Report
from discotool.store import counts, queue


def stats(db: ProjectFile) -> Report:
    with db.read() as connection:
        sizes = counts.sizes(connection, db.annotator)
        types, senses = counts.types_and_senses(connection)
        groups = {
            "queue": {status.value: count for status, count in queue.status_counts(connection).items()},
            "flags": {
                flag.value: count for flag, count in queue.flag_counts(connection, QueueFilter()).items()
            },
            "types": dict(types.most_common()),
            "senses": dict(senses.most_common()),
        }
    lines = [f"{count:>9,}  {name}" for name, count in sizes.items()]
    for title, group in groups.items():
        if any(group.values()):
            lines += ["", title.capitalize(), *(f"{count:>9,}  {name}" for name, count in group.items())]
    return Report("\n".join(lines), {**sizes, **groups})
