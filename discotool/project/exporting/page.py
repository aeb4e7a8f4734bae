"""Exports the texts to read in a browser."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from discotool.corpus.progress import Progress
from discotool.corpus.publishing import PublishedText
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.page import PageWriter
from discotool.formats.page.rows import Section
from discotool.project.documents import finding
from discotool.project.exporting import published
from discotool.project.exporting.bitexts import Bitext
from discotool.project.exporting.families import each_family
from discotool.project.exporting.request import ExportRequest, argument_figures
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report, counted


def export_page(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    chosen = published.labelled_titles(project, request, published.chosen_languages(project, request))
    ids = {title.id for title in chosen}
    pairings = published.pairings_of(project, request, ids)
    # A translation is shown even if it has no labels.
    needed = ids.union(*pairings)
    titles = [title for title in finding.titles(project) if title.id in needed]
    folder = request.output.with_name(f"{request.output.stem}_pages")
    writer = page_writer(project, request.output, folder, output_files)
    tally = argument_figures(())
    for family in each_family(project, request, titles, pairings, progress):
        labelled = {id_ for id_, text in family.texts.items() if id_ in ids and text.has_labels}
        within = [both for both in family.pairings if labelled.intersection(both)]
        texts = [family.texts[id_] for id_ in labelled.union(*within)]
        writer.add(sections(texts, [Bitext(project, request, family, both) for both in within]))
        relations = [label.relation for text in texts for label in text.relations]
        tally.update(argument_figures(relations), documents=len(texts), relations=len(relations))
    if not tally["documents"]:
        raise published.nothing_labelled(request)
    paths = writer.finish()
    written = f"{counted(tally['documents'], 'text')} with {counted(tally['relations'], 'relation')}"
    summary = f"Wrote {written} to {request.output}."
    if len(paths) > 1:
        summary += (
            f" It leads to {counted(len(paths) - 1, 'page')} in {folder}, so pass that folder on with it."
        )
    figures = {key: tally[key] for key in ("documents", "relations", *argument_figures(()))}
    return Report(summary, {**figures, "files": list(map(str, paths))})


def page_writer(project: ProjectFile, path: Path, folder: Path, output_files: AtomicWriter) -> PageWriter:
    return PageWriter(path, folder, project.path.stem, project_scheme(project).definitions, output_files)


def sections(texts: Iterable[PublishedText], bitexts: Sequence[Bitext]) -> list[Section]:
    """Returns a section for each of the bitexts, and one for each text that is in none of them."""
    paired = {id_ for bitext in bitexts for id_ in bitext.pairing}
    found = [
        Section([text], [[extent] for extent in text.extents]) for text in texts if text.id not in paired
    ]
    found += [
        Section(bitext.texts, [row.extents for row in bitext.rows], bitext.couples) for bitext in bitexts
    ]
    return sorted(found, key=lambda section: section.texts[0].id)
