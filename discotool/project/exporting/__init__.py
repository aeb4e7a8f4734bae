"""Exports. Each reports what its format could not hold."""

from discotool.corpus.documents import SPLITS
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.formats.disrpt import DIALECTS
from discotool.project.exporting.disrpt import export_disrpt
from discotool.project.exporting.jsonl import export_jsonl
from discotool.project.exporting.pairs import export_links, export_tmx
from discotool.project.exporting.pdtb import export_pdtb
from discotool.project.exporting.request import SUBSETS, ExportRequest
from discotool.project.opening import ProjectFile
from discotool.project.reports import Report

__all__ = ["DIALECTS", "SUBSETS", "ExportRequest"]

FORMATS = {
    "disrpt": export_disrpt,
    "pdtb": export_pdtb,
    "links": export_links,
    "tmx": export_tmx,
    "jsonl": export_jsonl,
}


def export(db: ProjectFile, request: ExportRequest, progress: Progress = silent) -> Report:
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
    return FORMATS[request.format](db, request, progress)
