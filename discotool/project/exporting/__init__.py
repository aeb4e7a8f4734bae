"""Exports. Each reports what its format could not hold."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from discotool.corpus.disk.paths import in_order
from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.pairs.recipes import METHODS
from discotool.corpus.progress import Progress, silent
from discotool.corpus.text.splits import SPLITS
from discotool.formats.atomic_write import AtomicWriter, InTheWay
from discotool.formats.atomic_write import write_bytes as export_picture
from discotool.formats.disrpt import DIALECTS
from discotool.formats.registry import EXPORTS
from discotool.project.documents.split_overlaps import overlap_notes
from discotool.project.exporting.bilingual import export_bilingual
from discotool.project.exporting.conll16 import export_conll16
from discotool.project.exporting.disrpt import export_disrpt
from discotool.project.exporting.earlier import EarlierExports
from discotool.project.exporting.guessing import ArgumentGuesser
from discotool.project.exporting.jsonl import export_jsonl
from discotool.project.exporting.page import export_page
from discotool.project.exporting.pairs import export_links, export_tmx
from discotool.project.exporting.pdtb import export_pdtb
from discotool.project.exporting.published import chosen_languages
from discotool.project.exporting.release import export_release
from discotool.project.exporting.request import GUESSED, LACKING, SUBSETS, ExportRequest, one_language
from discotool.project.exporting.sheets import export_table, export_xlsx
from discotool.project.file.annotators import gold_policy, is_blind
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs.building import Build, build
from discotool.project.reports import Report, counted
from discotool.project.runners import InProcess, Runner

__all__ = [
    "DIALECTS",
    "EXPORTS",
    "LACKING",
    "SUBSETS",
    "ExportRequest",
    "InTheWay",
    "export_picture",
    "export_table",
]

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_WRITERS = {
    "disrpt": export_disrpt,
    "pdtb": export_pdtb,
    "conll16": export_conll16,
    "links": export_links,
    "tmx": export_tmx,
    "jsonl": export_jsonl,
    "xlsx": export_xlsx,
    "html": export_page,
    "bilingual": export_bilingual,
    "release": export_release,
}


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """A document's values are freed without the garbage collector, which would only go over them in vain."""
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *before[1:])
    try:
        yield
    finally:
        gc.set_threshold(*before)


@_seldom_collecting()
def export(
    project: ProjectFile, request: ExportRequest, progress: Progress = silent, *, runner: Runner | None = None
) -> Report:
    for value, allowed in (
        (request.format, EXPORTS),
        (request.subset, SUBSETS),
        (request.dialect, DIALECTS),
        (request.split, SPLITS),
    ):
        if value not in (None, *allowed):
            raise DiscotoolError(f"“{value}” is not one of {', '.join(allowed)}.")
    if request.output.resolve() == project.path.resolve():
        raise DiscotoolError(f"{request.output} is the project itself. Export to a different file.")
    if request.is_folder and request.output.is_file():
        raise DiscotoolError(f"{request.output} is a file, and this format needs a folder.")
    request = replace(request, gold=gold_policy(project, request.gold.prefer, request.gold.only))
    if request.guess_arguments:
        guesser = ArgumentGuesser(project, runner, progress)
        request = replace(request, guesser=guesser)
        progress = guesser.progress
    earlier = EarlierExports(project, request)
    with AtomicWriter(request.folder, overwrite=request.overwrite, agreed=request.agreed) as output_files:
        if request.subset in METHODS:
            report = _export_build(project, request, output_files, progress, runner)
        else:
            report = _WRITERS[request.format](project, request, output_files, progress)
        output_files.before_deleting = request.before_deleting
        output_files.earlier = earlier.removable()
        digests = output_files.digests()
    report = _with_notes_on_arguments(project, request, report)
    notes = earlier.notes(digests, output_files.stale, output_files.namesakes)
    earlier.record(digests, output_files.written)
    overlaps = overlap_notes(project, chosen_languages(project, request) if request.language else None)
    figures = report.figures | {"removed": list(map(str, in_order(output_files.stale)))}
    return replace(
        report, figures=figures, warnings=[*request.gold.notes(), *report.warnings, *notes, *overlaps]
    )


def _with_notes_on_arguments(project: ProjectFile, request: ExportRequest, report: Report) -> Report:
    """Adds how many connectives got a model's arguments, and how many lack arguments."""
    figures = {GUESSED: 0} | report.figures
    summary = report.summary
    notes = []
    if figures[GUESSED]:
        summary += f" The model guessed the arguments of {counted(figures[GUESSED], 'relation')}."
    if request.guess_arguments and LACKING not in figures:
        notes.append("This format holds no arguments, so none were guessed.")
    if lacking := figures.get(LACKING):
        note = f"Arguments are missing in {counted(lacking, 'relation')}."
        if request.format == "disrpt":
            note = (
                f"Not in .rels: {counted(lacking, 'relation')} without both arguments. Their senses are in "
                "the .conllu."
            )
        if request.guess_arguments:
            notes.append(f"{note} The model has no guess for them that this export can hold.")
        else:
            notes.append(note if is_blind(project) else Advised(note, Remedy.GUESS_ARGUMENTS))
    return replace(report, summary=summary, figures=figures, warnings=[*report.warnings, *notes])


def _export_build(
    project: ProjectFile,
    request: ExportRequest,
    output_files: AtomicWriter,
    progress: Progress,
    runner: Runner | None,
) -> Report:
    language = one_language(project, request.language)
    built = request.built or build(
        project, runner or InProcess(), request.subset or "", language, request.recipe, progress
    )
    path = _write_recipe(built, request, output_files)
    report = _WRITERS[request.format](project, replace(request, built=built), output_files, progress)
    return _with_recipe(report, built, request, path)


def _write_recipe(built: Build, request: ExportRequest, output_files: AtomicWriter) -> Path:
    name = f"{built.language}.{built.method}.recipe.json"
    beside = request.output.parent / f"{request.output.name}.recipe.json"
    path = request.output / name if request.is_folder else beside
    with output_files.open(path) as file:
        json.dump(built.record, file, ensure_ascii=False, indent=1)
    return path


def _with_recipe(report: Report, built: Build, request: ExportRequest, path: Path) -> Report:
    lines = [built.summary]
    # Whoever passed in a finished build has seen its steps already.
    if not request.built:
        for step in built.steps:
            setting = f" ({step.setting})" if step.setting else ""
            lines.append(f"{step.removed:>9,}  {step.name}{setting}")
        lines += (f"{count:>9,}  {reason}" for reason, count in built.spared.items())
    if built.kept:
        lines.append(report.summary)
    figures = {
        **report.figures,
        "build": built.figures,
        "files": list(dict.fromkeys([*report.figures["files"], str(path)])),
    }
    return Report("\n".join(lines).strip(), figures, [*built.warnings, *report.warnings])
