"""Exports everything about the texts and their annotations as JSON lines."""

from dataclasses import asdict

from discotool.corpus.progress import Progress
from discotool.corpus.text.languages import pick_language
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.release.records import line
from discotool.project.documents import finding
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report, counted
from discotool.store.core import dump

_VERSION = 1


def export_jsonl(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    language = request.language and pick_language(request.language, languages(project))
    everything = finding.titles(project)
    titles = [t for t in everything if language in (None, t.language) and request.split in (None, t.split)]
    relations = 0
    with output_files.open(request.output) as file:

        def write(record: dump.Record) -> None:
            file.write(line(record))

        write({"record": "project", "version": _VERSION, "scheme": asdict(project_scheme(project))})
        for done, title in enumerate(titles):
            progress("Exporting", done, len(titles))
            with project.store.read() as connection:
                document = dump.document_record(connection, title.id)
            relations += sum(not relation["deleted"] for relation in document["relations"])
            write({"record": "document", **document})
    others = len(everything) - len(titles)
    warnings = [f"Left out: {counted(others, 'document')} of other languages or splits."] if others else []
    summary = (
        f"Wrote {counted(len(titles), 'document')} with {counted(relations, 'relation')} to {request.output}."
    )
    return Report(
        summary, {"documents": len(titles), "relations": relations, "files": [str(request.output)]}, warnings
    )
