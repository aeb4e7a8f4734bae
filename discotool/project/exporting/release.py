"""Exports a folder that is ready to publish."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from discotool.corpus.errors import DiscotoolError, reworded
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedText, RelationLinks
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.splits import SPLITS
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.release import card, records
from discotool.project.documents.split_overlaps import overlap_notes
from discotool.project.exporting import published, release_problems
from discotool.project.exporting.data_card import data_card
from discotool.project.exporting.disrpt import export_disrpt
from discotool.project.exporting.page import write_page
from discotool.project.exporting.pdtb import export_pdtb
from discotool.project.exporting.release_links import Linked, write_links
from discotool.project.exporting.request import ExportRequest, argument_figures
from discotool.project.file.layers import annotated_documents
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted

CARD, CHECKSUMS = "README.md", "SHA256SUMS"


def export_release(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    tags, out = published.chosen_languages(project, request), request.output
    titles = published.labelled_titles(project, request, tags)
    annotated = annotated_documents(project, progress, {title.id for title in titles})
    # A release ignores `prefer`, since only settled cases may be published.
    request = replace(request, gold=GoldPolicy(only=request.gold.only))
    disputed = (
        {}
        if request.gold.only
        else {annotations.name: n for annotations in annotated if (n := len(annotations.gold()[1]))}
    )
    _require_settled(disputed)
    texts = [text for text in published.published(project, request, titles, progress) if text.has_labels]
    _require_apart(project, texts)
    validation = release_problems.validate_release(project, request, texts, progress)
    linked = write_links(project, request, texts, output_files, progress)
    if not (tables := _write_tables(request, texts, linked.relations, output_files)):
        raise published.nothing_labelled(request)
    _write_documents(request, texts, linked, output_files)
    warnings = list(_write_formats(project, request, texts, output_files, progress))
    write_page(project, out / "index.html", texts, linked.relations, output_files)
    warnings += release_problems.error_warnings(validation)
    sums = sorted(
        (path.relative_to(out).as_posix(), digest) for path, digest in output_files.digests().items()
    )
    with output_files.open(out / CHECKSUMS) as file:
        file.writelines(f"{digest}  {name}\n" for name, digest in sums)
    earlier = (out / CARD).read_text(encoding="utf-8", errors="replace") if (out / CARD).is_file() else ""
    written = card.written(
        data_card(project, request, texts, tables, annotated, linked.counts, validation, progress), earlier
    )
    with output_files.open(out / CARD) as file:
        file.write(written)
    figures = {
        "documents": len(texts),
        "sentences": sum(sentence.provenance.is_labelled for text in texts for sentence in text.sentences),
        "relations": sum(1 for text in texts for _ in text.relations),
    }
    sizes = ", ".join(counted(count, key.removesuffix("s")) for key, count in figures.items())
    files = [str(out / name) for name in (CARD, CHECKSUMS, *(name for name, _ in sums))]
    lacking = " and ".join(card.unfilled(written))
    todo = f" Before you publish, fill in {lacking} in {CARD}." if lacking else ""
    return Report(
        f"Wrote the release to {out}: {sizes}.{todo}",
        {
            **figures,
            **argument_figures(label.relation for text in texts for label in text.relations),
            "files": files,
        },
        warnings,
    )


def _require_settled(disputed: dict[str, int]) -> None:
    if disputed:
        raise DiscotoolError(
            "Nothing was released, since the annotators still differ in "
            f"{counted(sum(disputed.values()), 'case')}, "
            f"first in {next(iter(disputed))}. Adjudicate them in the window."
        )


def _require_apart(project: ProjectFile, texts: Sequence[PublishedText]) -> None:
    sentences = {
        text.id: [
            text.text[slice(*sentence.sentence.extent)]
            for sentence in text.sentences
            if sentence.provenance != Provenance.LEFT_OUT
        ]
        for text in texts
    }
    if overlaps := overlap_notes(project, only=sentences):
        raise DiscotoolError(
            f"Nothing was released, since the splits overlap. {' '.join(overlaps)} Move those documents "
            "into the same split, or discard the shared sentences in one of the splits."
        )


def _write_tables(
    request: ExportRequest, texts: Sequence[PublishedText], links: RelationLinks, output_files: AtomicWriter
) -> dict[str, list[str]]:
    """Returns the splits that have rows, by language."""
    tables = defaultdict(list)
    for (tag, split), part in _by_part(texts).items():
        names = [text.name for text in texts if text.language == tag]
        rows = [
            row for text in part for row in records.table_rows(text, links, notes=request.notes, names=names)
        ]
        if rows:
            tables[tag].append(split)
            with output_files.open(request.output / "data" / tag / f"{split}.jsonl") as file:
                file.writelines(map(records.line, rows))
    return tables


def _write_documents(
    request: ExportRequest, texts: Sequence[PublishedText], linked: Linked, output_files: AtomicWriter
) -> None:
    for split in {text.split for text in texts}:
        with output_files.open(request.output / "jsonl" / f"{split}.jsonl") as file:
            for text in (text for text in texts if text.split == split):
                record = records.document(text, linked.pairs[text.id], linked.relations, notes=request.notes)
                file.write(records.line(record))


def _write_formats(
    project: ProjectFile,
    request: ExportRequest,
    texts: Sequence[PublishedText],
    output_files: AtomicWriter,
    progress: Progress,
) -> Iterator[str]:
    """Writes the DISRPT and PDTB files, and yields warnings about what those formats could not hold."""
    ids = frozenset(text.id for text in texts)
    for tag in dict.fromkeys(text.language for text in texts):
        for title, export, folder in (
            ("DISRPT", export_disrpt, "disrpt"),
            ("PDTB", export_pdtb, f"pdtb/{tag}"),
        ):
            part = replace(request, output=request.output / folder, language=tag, documents=ids)
            report = export(project, part, output_files, progress)
            yield from (reworded(note, partial("{}, {}: {}".format, title, tag)) for note in report.warnings)


def _by_part(texts: Sequence[PublishedText]) -> dict[tuple[str, str], list[PublishedText]]:
    parts = defaultdict(list)
    for text in sorted(texts, key=lambda text: (text.language, SPLITS.index(text.split))):
        parts[text.language, text.split].append(text)
    return parts
