"""Exports a folder that is ready to publish. Each document is read once, for all the files and the card."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from discotool.corpus.errors import DiscotoolError, Disputed, reworded
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedText, RelationLinks
from discotool.corpus.team.layers import GoldPolicy
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.ordered_files import OrderedFiles
from discotool.formats.release import card, records
from discotool.project.documents.split_overlaps import overlap_notes
from discotool.project.exporting import published
from discotool.project.exporting.bitexts import Bitext
from discotool.project.exporting.data_card import CardFacts
from discotool.project.exporting.disrpt import DisrptFiles
from discotool.project.exporting.families import Family, each_family
from discotool.project.exporting.page import page_writer, sections
from discotool.project.exporting.pdtb import PdtbFiles
from discotool.project.exporting.release_links import write_links
from discotool.project.exporting.release_problems import ReleaseProblems
from discotool.project.exporting.request import ExportRequest, argument_figures
from discotool.project.file.layers import annotations_of
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.documents.document_list import DocumentInfo

CARD, CHECKSUMS, PAGES = "README.md", "SHA256SUMS", "pages"


def export_release(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    # A release ignores `prefer`, since only settled cases may be published.
    request = replace(request, gold=GoldPolicy(only=request.gold.only))
    titles = published.labelled_titles(project, request, published.chosen_languages(project, request))
    ids = {title.id for title in titles}
    pairings = [both for both in published.pairings_of(project, request, ids) if ids.issuperset(both)]
    with ExitStack() as stack:
        release = _Release(project, request, titles, output_files, stack)
        try:
            for family in each_family(project, request, titles, pairings, progress):
                release.add(family)
        except Disputed:
            _require_settled(project, titles, progress)
            raise
        return release.finish(progress)


class _Release:
    def __init__(
        self,
        project: ProjectFile,
        request: ExportRequest,
        titles: Sequence[DocumentInfo],
        output_files: AtomicWriter,
        stack: ExitStack,
    ) -> None:
        """`titles` are the documents that may be added."""
        self._project = project
        self._request = request
        self._output_files = output_files
        self._names: dict[str, list[str]] = defaultdict(list)
        for title in titles:
            self._names[title.language].append(title.name)
        self._with_dates = {tag for tag, names in self._names.items() if records.has_date(names)}
        self._files = OrderedFiles(output_files)
        # By language, and then by the format's name.
        self._formats: dict[str, dict[str, DisrptFiles | PdtbFiles]] = {}
        self._pages = page_writer(
            project, request.output / "index.html", request.output / PAGES, output_files
        )
        self._problems = ReleaseProblems(project, request, stack)
        self._facts = CardFacts(project, request, stack)
        self._arguments = argument_figures(())

    def add(self, family: Family) -> None:
        texts = {id_: text for id_, text in family.texts.items() if text.has_labels}
        pairings = [both for both in family.pairings if texts.keys() >= set(both)]
        bitexts = [Bitext(self._project, self._request, family, both) for both in pairings]
        links = RelationLinks()
        pairs: dict[int, list[records.Record]] = defaultdict(list)
        for bitext in bitexts:
            links.add(bitext.pairing, bitext.couples)
            source, target = bitext.pairing
            drawn = bitext.paired.word_links.drawn
            pairs[source] += (records.pair_record(row, target, drawn) for row in bitext.rows if row.pair_id)
            write_links(self._request.output, bitext, self._files)
            self._facts.add_links(bitext)
        paired = {bitext.pairing: bitext.paired for bitext in bitexts}
        for id_, text in texts.items():
            document = family.documents[id_]
            self._write_lines(text, pairs[id_], links)
            for files in self._formats_of(text.language).values():
                files.add(text.split, document)
            self._problems.add(document, text, paired)
            self._facts.add(document, text)
            self._arguments.update(argument_figures(label.relation for label in text.relations))
        self._pages.add(sections(texts.values(), bitexts))

    def finish(self, progress: Progress) -> Report:
        out = self._request.output
        self._require_apart()
        self._problems.finish(progress)
        if not self._facts.counts.tables:
            raise published.nothing_labelled(self._request)
        self._files.finish()
        warnings = [*self._finish_formats(), *self._problems.warnings()]
        has_pages = len(self._pages.finish()) > 1
        names = self._write_checksums()
        earlier = (out / CARD).read_text(encoding="utf-8", errors="replace") if (out / CARD).is_file() else ""
        facts = self._facts.card(self._problems, self._with_dates, progress, has_pages=has_pages)
        written = card.written(facts, earlier)
        with self._output_files.open(out / CARD) as file:
            file.write(written)
        total = self._facts.counts.total
        figures = {
            "documents": total.documents,
            "sentences": total.labelled_sentences,
            "relations": total.relations,
        }
        sizes = ", ".join(counted(count, key.removesuffix("s")) for key, count in figures.items())
        files = [str(out / name) for name in (CARD, CHECKSUMS, *names)]
        lacking = " and ".join(card.unfilled(written))
        todo = f" Before you publish, fill in {lacking} in {CARD}." if lacking else ""
        summary = f"Wrote the release to {out}: {sizes}.{todo}"
        return Report(summary, {**figures, **self._arguments, "files": files}, warnings)

    def _write_lines(
        self, text: PublishedText, pairs: Sequence[records.Record], links: RelationLinks
    ) -> None:
        """Writes the text's rows of the table, and its line among the whole documents."""
        out = self._request.output
        notes = self._request.notes
        rows = records.table_rows(text, links, notes=notes, has_dates=text.language in self._with_dates)
        if lines := "".join(map(records.line, rows)):
            self._files.add(out / "data" / text.language / f"{text.split}.jsonl", (text.id,), lines)
        document = records.document(text, pairs, links, notes=notes)
        self._files.add(out / "jsonl" / f"{text.split}.jsonl", (text.id,), records.line(document))

    def _formats_of(self, language: str) -> dict[str, DisrptFiles | PdtbFiles]:
        if language not in self._formats:
            disrpt, pdtb = (
                replace(self._request, output=self._request.output / folder)
                for folder in ("disrpt", f"pdtb/{language}")
            )
            self._formats[language] = {
                "DISRPT": DisrptFiles(
                    self._project, disrpt, language, self._names[language], self._output_files
                ),
                "PDTB": PdtbFiles(self._project, pdtb, self._output_files),
            }
        return self._formats[language]

    def _finish_formats(self) -> Iterator[str]:
        """Yields warnings about what the DISRPT and PDTB files could not hold."""
        for tag, formats in self._formats.items():
            for title, files in formats.items():
                for note in files.finish().warnings:
                    yield reworded(note, partial("{}, {}: {}".format, title, tag))

    def _write_checksums(self) -> list[str]:
        """Returns the names of the files that were written before."""
        out = self._request.output
        digests = self._output_files.digests()
        sums = sorted((path.relative_to(out).as_posix(), digest) for path, digest in digests.items())
        with self._output_files.open(out / CHECKSUMS) as file:
            file.writelines(f"{digest}  {name}\n" for name, digest in sums)
        return [name for name, _ in sums]

    def _require_apart(self) -> None:
        shown = {
            id_: [provenance != Provenance.LEFT_OUT for provenance in provenances]
            for id_, provenances in self._facts.provenances.items()
        }
        if overlaps := overlap_notes(self._project, only=shown):
            raise DiscotoolError(
                f"Nothing was released, since the splits overlap. {' '.join(overlaps)} Move those documents "
                "into the same split, or discard the shared sentences in one of the splits."
            )


def _require_settled(project: ProjectFile, titles: Sequence[DocumentInfo], progress: Progress) -> None:
    """Raises if any of the documents has an open dispute, and counts those of all."""
    disputed = []
    for done, title in enumerate(titles):
        progress("Counting the disputes", done, len(titles))
        (annotations,) = annotations_of(project, [title.id])
        if cases := len(annotations.gold()[1]):
            disputed.append((title.name, cases))
    if disputed:
        raise DiscotoolError(
            "Nothing was released, since the annotators still differ in "
            f"{counted(sum(cases for _, cases in disputed), 'case')}, first in {disputed[0][0]}. Adjudicate "
            "them in the window."
        ) from None
