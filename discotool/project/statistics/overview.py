"""The project in numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.tallies import share
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.project.documents.narrowing import EVERYTHING, Narrowing, groups
from discotool.project.file.layers import all_work
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.pairs import queue
from discotool.store.search import counts
from discotool.store.team import annotators


def layer_figures(project: ProjectFile, within: set[int] | None) -> dict[str, Any]:
    """Returns the project's counts. `relations`, `types` and `senses` sum all layers; `layers` has each."""
    rows = QueueFilter(documents=None if within is None else tuple(within))
    with project.store.read() as connection:
        sizes = counts.sizes(connection, project.store.annotator, within)
        statuses = {status.value: count for status, count in queue.status_counts(connection, rows).items()}
        flags = {flag.value: count for flag, count in queue.flag_counts(connection, rows).items()}
        together = _labels(*counts.types_and_senses(connection, None, within))
        each = {
            name: _labels(*counts.types_and_senses(connection, name, within))
            for name in annotators.with_work(connection)
        }
    layers = {name: own for name, own in each.items() if own["relations"]}
    return {**sizes, "queue": statuses, "flags": flags, **together, "layers": layers}


def stats(
    project: ProjectFile,
    narrowing: Narrowing = EVERYTHING,
    by: str | None = None,
    progress: Progress = silent,
) -> Report:
    """Reports `layer_figures` and the counts for the `gold`.

    With `by`, adds the gold of each of the `groups`.
    """
    within = narrowing.ids(project)
    figures = layer_figures(project, within)
    layers, apart = figures["layers"], groups(project, by, within) if by else {}
    is_team = len(layers) > 1
    with project.store.read() as connection:
        is_alone = not (is_team or by or annotators.has_ruled(connection))
    works = [] if is_alone else all_work(project, progress, within)
    figures["gold"] = _of_gold(works)
    if is_alone:
        figures["gold"] |= {key: figures[key] for key in ("relations", "types", "senses", "shares")}
    if by:
        figures["groups"] = {value: _of_gold(w for w in works if w.id in ids) for value, ids in apart.items()}
    lines = [
        f"{figures[name]:>9,}  {name}"
        + (f", in {len(layers)} layers together" if is_team and name == "relations" else "")
        for name in ("documents", "sentences", "pairs", "relations", "suggestions")
    ]
    rows = sum(figures["queue"].values())
    lines += [*_section("Queue", figures["queue"], rows), *_section("Flags", figures["flags"], rows)]
    parts = {f" in the layer of {name}": own for name, own in layers.items() if is_team}
    parts |= {" in the whole gold" if is_team else "": figures["gold"]}
    for whose, own in (
        {f", {by} {value}": own for value, own in figures["groups"].items()} if by else parts
    ).items():
        lines += [
            line
            for key in ("types", "senses")
            for line in _section(key.capitalize() + whose, own[key], own["relations"])
        ]
    left = figures["gold"]["disputed"]
    return Report(
        "\n".join(lines),
        figures,
        [f"The gold leaves out {counted(left, 'case')} in dispute."] if left else [],
    )


def _section(title: str, sizes: Mapping[str, int], whole: int) -> Iterator[str]:
    if any(sizes.values()):
        yield from (
            "",
            title,
            *(f"{size:>9,}  {share(size, whole):>6}  {name}" for name, size in sizes.items()),
        )


def _of_gold(works: Iterable[DocumentAnnotations]) -> dict[str, Any]:
    found = [work.gold() for work in works]
    relations = [version.relation for versions, _ in found for version in versions]
    types, senses = (
        (one.type or "unknown" for one in relations),
        (s for one in relations for s in set(one.senses)),
    )
    return _labels(Counter(types), Counter(senses)) | {"disputed": sum(len(cases) for _, cases in found)}


def _labels(types: Counter[str], senses: Counter[str]) -> dict[str, Any]:
    each = {"types": dict(types.most_common()), "senses": dict(senses.most_common())}
    shares = {key: {name: count / types.total() for name, count in own.items()} for key, own in each.items()}
    return {"relations": types.total(), **each, "shares": shares}
