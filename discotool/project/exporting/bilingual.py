"""Exports a table of connectives with their counterparts in the translation."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedText
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Span, clipped, format_span, tidy
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.tables.sheet_writer import table_bytes
from discotool.project.documents import finding
from discotool.project.exporting import published
from discotool.project.exporting.request import ExportRequest, losses
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.team.gold_pairs import pairs_between

NO_COUNTERPART, NOT_ALIGNED = "no counterpart", "not aligned"
_EACH = ("connective", "type", "senses")
_HEADER = (
    "Pair",
    *(f"{side} {part}" for side in ("Source", "Target") for part in _EACH),
    "Flag",
    *(
        f"{side} {part}"
        for part in ("sentence", "status", "language", "document", "offsets")
        for side in ("Source", "Target")
    ),
    "Split",
)
_LOSSES = {
    "unlabelled": ("pair", "Left out: {} not reviewed on both sides, or discarded."),
    "unaligned": (
        "pair",
        Advised("Counterparts are missing for {} without word links.", Remedy.SUGGEST),
    ),
}


def export_bilingual(
    project: ProjectFile, request: ExportRequest, output_files: AtomicWriter, progress: Progress
) -> Report:
    titles = published.labelled_titles(project, request, published.chosen_languages(project, request))
    if not (pairings := published.pairings_of(project, request, {title.id for title in titles})):
        raise DiscotoolError(
            "Nothing was written, because no reviewed text in the chosen languages and split has a "
            "translation."
        )
    tally: Counter[str] = Counter()

    def rows() -> Iterator[Sequence[str | int]]:
        yield _HEADER
        every = {title.id: title for title in finding.titles(project)}
        for done, both in enumerate(pairings):
            progress("Exporting", done, len(pairings))
            texts = list(published.published(project, request, [every[id_] for id_ in both], lambda *_: None))
            with project.store.read() as connection:
                pairs = pairs_between(connection, *both, request.gold.only)
            yield from (row for pair in pairs for row in _rows(pair, texts, tally))

    output_files.draft(request.output).write_bytes(table_bytes(request.output, rows()))
    summary = (
        f"Wrote {counted(tally['rows'], 'row')} of connectives from {counted(tally['pairs'], 'pair')} "
        f"to {request.output}."
    )
    return Report(
        summary,
        {"rows": tally["rows"], "pairs": tally["pairs"], "files": [str(request.output)]},
        losses(tally, _LOSSES),
    )


def _rows(pair: Pair, texts: Sequence[PublishedText], tally: Counter[str]) -> Iterator[Sequence[str | int]]:
    sentences = [text.sentences_at(side.extent) for text, side in zip(texts, pair.sides, strict=True)]
    statuses = [
        max(
            (sentence.provenance for sentence in on_side),
            key=list(Provenance).index,
            default=Provenance.LEFT_OUT,
        )
        for on_side in sentences
    ]
    if not all(status.is_labelled for status in statuses):
        tally["unlabelled"] += 1
        return
    tally.update(pairs=1, unaligned=not pair.aligned)
    found = [_connectives(side, text) for side, text in zip(pair.sides, texts, strict=True)]
    sides = tuple(_showing(number, side, found[number]) for number, side in enumerate(pair.sides))
    for match in match_pair(replace(pair, sides=sides)):
        marks = match.source, match.target
        is_alone = any(mark.span in sides[mark.side].alone for mark in match.marks)
        flag = NO_COUNTERPART if is_alone else "; ".join(match.flags) or NOT_ALIGNED
        tally["rows"] += 1
        yield (
            pair.id,
            *(
                cell
                for mark in marks
                for cell in (
                    (
                        sides[mark.side].text_of(mark.span),
                        mark.type or "",
                        "; ".join(found[mark.side][mark.span][1]),
                    )
                    if mark
                    else ("", "", "")
                )
            ),
            flag,
            *(" ".join(side.sentence.split()) for side in sides),
            *(status.value for status in statuses),
            *(text.language for text in texts),
            *(text.name for text in texts),
            *(format_span(mark.span) if mark else "" for mark in marks),
            texts[0].split,
        )


def _connectives(side: Side, text: PublishedText) -> dict[Span, tuple[str | None, list[str]]]:
    """Returns the type and senses of each connective. Two relations on one connective share a row."""
    found: dict[Span, tuple[str | None, list[str]]] = {}
    for relation in (
        relation for sentence in text.sentences_at(side.extent) for relation in sentence.connectives
    ):
        if span := tidy(clipped(relation.signal, side.extent), text.text):
            senses = found.setdefault(span, (relation.type, []))[1]
            senses += [sense for sense in relation.senses if sense not in senses]
    return found


def _showing(number: int, side: Side, found: Mapping[Span, tuple[str | None, list[str]]]) -> Side:
    """Returns the side with only the `found` connectives, marked as reviewed so that nothing is projected."""
    marks = (
        Mark(
            side=number,
            span=span,
            state=State.ACCEPTED,
            type=kind,
            sense=next(iter(senses), None),
            confirmed=bool(senses),
        )
        for span, (kind, senses) in found.items()
    )
    return replace(side, accepted=tuple(marks), suggestions=(), candidates=(), status=Status.REVIEWED)
