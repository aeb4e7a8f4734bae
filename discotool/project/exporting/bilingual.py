"""Exports a table of relations with their counterparts in the translation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import PublishedRelation, PublishedText, link_status
from discotool.corpus.relations.counterparts import Couple
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Piece, Span, clipped, format_span, span_text, tidy, token_range
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.tables.sheet_writer import write_draft
from discotool.project.documents import finding
from discotool.project.exporting import published
from discotool.project.exporting.bitexts import Bitext
from discotool.project.exporting.families import read_family
from discotool.project.exporting.request import GUESSED, LACKING, ExportRequest, argument_figures, losses
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted

NO_COUNTERPART, NOT_ALIGNED = "no counterpart", "not aligned"
_SIDES = "Source", "Target"
HEADER = (
    "Pair",
    *(f"{side} {part}" for side in _SIDES for part in ("connective", "type", "senses")),
    "Flag",
    *(
        f"{side} {part}"
        for part in ("sentence", "status", "language", "document", "offsets")
        for side in _SIDES
    ),
    *("Split", "Link", "Confirmed", "Differs in"),
    *(f"{side} {part}" for side in _SIDES for part in ("inserted", "Arg1", "Arg2")),
    *(f"{side} {part}" for part in ("labelled by", "arguments by", "uuid") for side in _SIDES),
)
_LOSSES = {
    "unlabelled": ("pair", "Left out: {} not reviewed on both sides, or discarded."),
    "unaligned": (
        "pair",
        Advised("Counterparts are missing for {} without word links.", Remedy.SUGGEST),
    ),
}

Cells = Sequence[str | int]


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
    every = {title.id: title for title in finding.titles(project)}
    pairings_left = Counter(id_ for both in pairings for id_ in both)
    # By document and uuid, since a text with several translations has its relations in a row for each.
    written: dict[int, dict[str, Relation]] = defaultdict(dict)

    def rows() -> Iterator[Cells]:
        yield HEADER
        for done, both in enumerate(pairings):
            progress("Exporting", done, len(pairings))
            bitext = Bitext(
                project, request, read_family(project, request, map(every.__getitem__, both)), both
            )
            labelled = bitext.labelled_pairs
            tally["pairs"] += len(labelled)
            tally["unlabelled"] += len(bitext.paired.rows) - len(labelled)
            tally["unaligned"] += sum(not pair.aligned for pair in labelled)
            table = BilingualTable(bitext)
            for couple in table.couples:
                tally["rows"] += 1
                for entry in table.entries(couple):
                    written[both[entry.side]][entry.published.uuid] = entry.published.relation
                yield table.cells(couple)
            for id_ in both:
                pairings_left[id_] -= 1
                if not pairings_left[id_]:
                    tally.update(argument_figures(written.pop(id_, {}).values()))

    write_draft(output_files.draft(request.output), rows())
    if request.built:
        # The build has already reported what it left out.
        tally["unlabelled"] = 0
    summary = (
        f"Wrote {counted(tally['rows'], 'row')} of relations from {counted(tally['pairs'], 'pair')} "
        f"to {request.output}."
    )
    figures = {key: tally[key] for key in ("rows", "pairs", GUESSED, LACKING)}
    return Report(summary, {**figures, "files": [str(request.output)]}, losses(tally, _LOSSES))


class _Entry(NamedTuple):
    """A relation in the table."""

    published: PublishedRelation
    side: int
    # The index of the pair, or of the unmatched sentence, that it stands in.
    row: int


class BilingualTable:
    """The rows for a text and its translation: one for each link, and one for each relation without any."""

    def __init__(self, bitext: Bitext) -> None:
        self._bitext = bitext
        self._texts = bitext.texts
        self._pairs = {pair.id: pair for pair in bitext.labelled_pairs}
        self._rows = bitext.rows
        self._entries = {entry.published.uuid: entry for side in (0, 1) for entry in self._placed(side)}
        self._flags: dict[int, Mapping[tuple[int, Span], str]] = {}

    @property
    def couples(self) -> list[Couple]:
        """Those with a relation in a pair that is in the subset, in the order of the text."""

        def position(couple: Couple) -> tuple[int, int, Piece, str]:
            first = self.entries(couple)[0]
            return first.row, first.side, first.published.relation.anchor, first.published.uuid

        wanted = (c for c in self._bitext.couples if any(map(self._is_labelled, self.entries(c))))
        return sorted(wanted, key=position)

    def entries(self, couple: Couple) -> list[_Entry]:
        return [self._entries[member.uuid] for member in couple.members if member]

    def cells(self, couple: Couple) -> Cells:
        entries = self.entries(couple)
        first_row = self._rows[entries[0].row]
        cells: dict[str, str | int] = {
            "Pair": first_row.pair_id or "",
            "Flag": self._flag(couple),
            "Split": self._texts[0].split,
            "Link": link_status(couple),
            "Confirmed": "yes" if couple.confirmed else "no",
            "Differs in": "; ".join(couple.differences),
        }
        for side, text in enumerate(self._texts):
            parts = {"language": text.language, "document": text.name}
            entry = next((entry for entry in entries if entry.side == side), None)
            if entry:
                parts |= _about_relation(entry.published, text.text)
            if extent := (self._rows[entry.row] if entry else first_row).extents[side]:
                parts["sentence"] = " ".join(text.text[slice(*extent)].split())
                parts["status"] = text.provenance_at(extent).value
            cells |= {f"{_SIDES[side]} {part}": value for part, value in parts.items()}
        return [cells.get(title, "") for title in HEADER]

    def _placed(self, side: int) -> Iterator[_Entry]:
        rows = {extent: index for index, row in enumerate(self._rows) if (extent := row.extents[side])}
        extents = sorted(rows)
        for relation in self._texts[side].relations:
            at = min(token_range(relation.relation.anchor, extents)[0], len(extents) - 1)
            yield _Entry(relation, side, rows[extents[at]])

    def _is_labelled(self, entry: _Entry) -> bool:
        return self._bitext.is_labelled(self._rows[entry.row])

    def _flag(self, couple: Couple) -> str:
        """Returns the flags that Pairs shows for the couple's connectives."""
        flags = []
        for entry in self.entries(couple):
            row = self._rows[entry.row]
            if not (row.pair_id and entry.published.relation.is_connective):
                continue
            if couple.confirmed and couple.absence:
                return NO_COUNTERPART
            pair = self._pairs.get(row.pair_id) or self._bitext.pair(row)
            if pair.id not in self._flags:
                self._flags[pair.id] = _flags_in(pair, self._texts)
            span = _part_in(pair.sides[entry.side], entry.published.relation)
            flags.append(self._flags[pair.id].get((entry.side, span)))
        return "; ".join(dict.fromkeys(filter(None, flags)))


def _about_relation(published: PublishedRelation, text: str) -> dict[str, str]:
    relation = published.relation
    parts = {
        "connective": span_text(relation.signal, text),
        "type": relation.type or "",
        "senses": "; ".join(relation.senses),
        "offsets": format_span(relation.signal),
        "inserted": "; ".join(relation.inserted),
        "Arg1": " ".join(span_text(relation.arg1, text).split()),
        "Arg2": " ".join(span_text(relation.arg2, text).split()),
        "labelled by": "model" if published.by_model else "person",
        "uuid": published.uuid,
    }
    if relation.arg1 or relation.arg2:
        parts["arguments by"] = "model" if published.by_model or relation.guessed_arguments else "person"
    return parts


def _flags_in(pair: Pair, texts: Sequence[PublishedText]) -> dict[tuple[int, Span], str]:
    """Returns the flag of each published connective in the pair, by its side and span."""
    sides = tuple(_showing(number, side, texts[number]) for number, side in enumerate(pair.sides))
    flags: dict[tuple[int, Span], str] = {}
    for match in match_pair(replace(pair, sides=sides)):
        is_alone = any(mark.span in sides[mark.side].alone for mark in match.marks)
        flag = NO_COUNTERPART if is_alone else "; ".join(match.flags) or NOT_ALIGNED
        flags |= {(mark.side, mark.span): flag for mark in match.marks}
    return flags


def _showing(number: int, side: Side, text: PublishedText) -> Side:
    """Returns the side with only the published connectives, marked as reviewed so that none is projected."""
    marks: dict[Span, Mark] = {}
    for sentence in text.sentences_at(side.extent):
        for relation in sentence.connectives:
            span = _part_in(side, relation)
            if span and not (span in marks and marks[span].sense):
                marks[span] = Mark(
                    side=number,
                    span=span,
                    state=State.ACCEPTED,
                    type=relation.type,
                    sense=next(iter(relation.senses), None),
                    confirmed=bool(relation.senses),
                )
    return replace(
        side, accepted=tuple(marks.values()), suggestions=(), candidates=(), status=Status.REVIEWED
    )


def _part_in(side: Side, relation: Relation) -> Span:
    return tidy(clipped(relation.signal, side.extent), side.text)
