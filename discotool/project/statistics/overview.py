"""The project in numbers. Relations are counted in one layer, since the layers repeat each other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.tallies import share
from discotool.corpus.team.layers import GOLD, DocumentAnnotations
from discotool.project.documents.narrowing import EVERYTHING, Narrowing, groups
from discotool.project.file.layers import annotated_ids, each_document
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import curated
from discotool.project.reports import Report, counted
from discotool.store.pairs import queue
from discotool.store.search import counts
from discotool.store.team import annotators


@dataclass
class _GoldCounts:
    types: Counter[str] = field(default_factory=Counter)
    senses: Counter[str] = field(default_factory=Counter)
    disputed: int = 0

    def add(self, annotations: DocumentAnnotations) -> None:
        versions, cases = annotations.gold()
        self.types.update(version.relation.type or "unknown" for version in versions)
        self.senses.update(sense for version in versions for sense in set(version.relation.senses))
        self.disputed += len(cases)

    @property
    def figures(self) -> dict[str, Any]:
        return _labels(self.types, self.senses) | {"disputed": self.disputed}


def sizes(project: ProjectFile, within: set[int] | None) -> dict[str, Any]:
    """Counts the documents, sentences, pairs and open suggestions, and the queue by status and by flag."""
    rows = curated.as_chosen(project, QueueFilter(documents=None if within is None else tuple(within)))
    with project.store.read() as connection:
        return {
            **counts.sizes(connection, project.store.annotator, within),
            "curated_language": rows.curated_language,
            "queue": {status.value: count for status, count in queue.status_counts(connection, rows).items()},
            "flags": {flag.value: count for flag, count in queue.flag_counts(connection, rows).items()},
        }


def is_team(project: ProjectFile) -> bool:
    """Whether the gold has to be worked out from several layers."""
    with project.store.read() as connection:
        return len(annotators.with_work(connection)) > 1 or annotators.has_ruled(connection)


def of_layer(project: ProjectFile, name: str | None, within: set[int] | None) -> dict[str, Any]:
    """Counts one annotator's relations, types and senses. `name` may be None if there is only one."""
    with project.store.read() as connection:
        return _labels(*counts.types_and_senses(connection, name, within))


def of_gold(annotated: Iterable[DocumentAnnotations]) -> dict[str, Any]:
    """Counts the gold's relations, types and senses, and the `disputed` cases that it leaves out."""
    whole = _GoldCounts()
    for annotations in annotated:
        whole.add(annotations)
    return whole.figures


def stats(
    project: ProjectFile,
    narrowing: Narrowing = EVERYTHING,
    by: str | None = None,
    progress: Progress = silent,
) -> Report:
    """Reports the `sizes`, the gold's relations, and each annotator's under `layers`.

    With `by`, adds the gold of each of the `groups`.
    """
    within = narrowing.ids(project)
    apart = groups(project, by, within) if by else {}
    has_layers = is_team(project)
    whole = _GoldCounts()
    by_value = {value: _GoldCounts() for value in apart}
    value_of = {id_: value for value, ids in apart.items() for id_ in ids}
    if has_layers or by:
        for annotations in each_document(project, annotated_ids(project, within), progress):
            whole.add(annotations)
            if annotations.id in value_of:
                by_value[value_of[annotations.id]].add(annotations)
    gold: dict[str, Any] = whole.figures if has_layers else of_layer(project, None, within) | {"disputed": 0}
    with project.store.read() as connection:
        names = annotators.with_work(connection)
    each = {name: of_layer(project, name, within) for name in names}
    layers = {name: labels for name, labels in each.items() if labels["relations"]}
    figures = sizes(project, within) | {key: gold[key] for key in ("relations", "types", "senses", "shares")}
    figures |= {"layers": layers, "gold": gold}
    in_gold = " in the gold" if has_layers else ""
    parts = {in_gold: gold}
    if by:
        figures["groups"] = {value: of_group.figures for value, of_group in by_value.items()}
        parts = {f"{in_gold}, {by} {value}": labels for value, labels in figures["groups"].items()}
    elif has_layers:
        # The gold's own layer has only what was settled, and not what stands undisputed.
        parts |= {f" in the layer of {name}": labels for name, labels in layers.items() if name != GOLD}
    lines = [
        f"{figures[name]:>9,}  {name}{in_gold if name == 'relations' else ''}"
        for name in ("documents", "sentences", "pairs", "relations", "suggestions")
    ]
    rows = sum(figures["queue"].values())
    alone = f", curating {figures['curated_language']} alone" if figures["curated_language"] else ""
    lines += [*_section(f"Queue{alone}", figures["queue"], rows), *_section("Flags", figures["flags"], rows)]
    for whose, labels in parts.items():
        for key in ("types", "senses"):
            lines += _section(key.capitalize() + whose, labels[key], labels["relations"])
    warnings = []
    if gold["disputed"]:
        warnings.append(f"The gold leaves out {counted(gold['disputed'], 'case')} in dispute.")
    return Report("\n".join(lines), figures, warnings)


def _section(title: str, by_name: Mapping[str, int], whole: int) -> Iterator[str]:
    if any(by_name.values()):
        yield ""
        yield title
        yield from (f"{size:>9,}  {share(size, whole):>6}  {name}" for name, size in by_name.items())


def _labels(types: Counter[str], senses: Counter[str]) -> dict[str, Any]:
    each = {"types": dict(types.most_common()), "senses": dict(senses.most_common())}
    shares = {
        key: {name: count / types.total() for name, count in by_name.items()} for key, by_name in each.items()
    }
    return {"relations": types.total(), **each, "shares": shares}
