"""Exports. Each reports what its format could not hold."""

import json
from dataclasses import replace

from discotool.corpus.documents import SPLITS
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.recipes import METHODS
from discotool.formats.disrpt import DIALECTS
from discotool.formats.files import replacing
from discotool.formats.files import write_bytes as export_picture
from discotool.project.building import Build, build
from discotool.project.exporting.disrpt import export_disrpt
from discotool.project.exporting.jsonl import export_jsonl
from discotool.project.exporting.pairs import export_links, export_tmx
from discotool.project.exporting.pdtb import export_pdtb
from discotool.project.exporting.request import SUBSETS, ExportRequest, one_language
from discotool.project.exporting.sheets import export_table, export_xlsx
from discotool.project.opening import ProjectFile
from discotool.project.reports import Report
from discotool.project.runners import InProcess, Runner

__all__ = ["DIALECTS", "SUBSETS", "ExportRequest", "export_picture", "export_table"]

FORMATS = {
    "disrpt": export_disrpt,
    "pdtb": export_pdtb,
    "links": export_links,
    "tmx": export_tmx,
    "jsonl": export_jsonl,
    "xlsx": export_xlsx,
}


def export(
    db: ProjectFile, request: ExportRequest, progress: Progress = silent, *, runner: Runner | None = None
) -> Report:
    for value, allowed in (
        (request.format, FORMATS),
        (request.subset, SUBSETS),
        (request.dialect, DIALECTS),
        (request.split, SPLITS),
    ):
        if value not in (None, *allowed):
            raise DiscotoolError(f"“{value}” is not one of {', '.join(allowed)}.")
    if request.output.resolve() == db.path.resolve():
        raise DiscotoolError(f"{request.output} is the project itself. Export to another name.")
    db.whose.notes()
    if request.subset in METHODS:
        report = _export_build(db, request, progress, runner)
    else:
        report = FORMATS[request.format](db, request, progress)
    return replace(report, warnings=[*db.whose.notes(), *report.warnings])


def _export_build(
    db: ProjectFile, request: ExportRequest, progress: Progress, runner: Runner | None
) -> Report:
    if request.format == "jsonl":
        raise DiscotoolError("JSON lines hold everything, so they take no subset.")
    language = one_language(db, request.language)
    built = request.built or build(
        db, runner or InProcess(), request.subset or "", language, request.recipe, progress
    )
    report = FORMATS[request.format](db, replace(request, built=built), progress)
    return _with_recipe(report, built, request)


def _with_recipe(report: Report, built: Build, request: ExportRequest) -> Report:
    name = f"{built.language}.{built.method}.recipe.json"
    in_folder = request.format in ("disrpt", "pdtb")
    path = (
        request.output / name if in_folder else request.output.with_name(f"{request.output.name}.recipe.json")
    )
    with replacing(path) as file:
        json.dump(built.record, file, ensure_ascii=False, indent=1)
    steps = (
        f"{step.removed:>9,}  {step.name}" + f" ({step.setting})" * bool(step.setting) for step in built.steps
    )
    summary = "\n".join(
        [built.summary, *(() if request.built else steps), report.summary if built.kept else ""]
    )
    figures = {**report.figures, "build": built.figures, "files": [*report.figures["files"], str(path)]}
    return Report(summary.strip(), figures, [*built.warnings, *report.warnings])
