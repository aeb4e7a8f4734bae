"""Writes the files of a release that tie its languages together: the bilingual table and the word links."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from discotool.corpus.progress import Progress
from discotool.corpus.publishing import PublishedText, RelationLinks
from discotool.formats.atomic_write import AtomicWriter
from discotool.formats.parallel import pharaoh
from discotool.formats.release import records
from discotool.formats.release.card_links import LinkCounts
from discotool.formats.tables.sheet_writer import table_bytes
from discotool.project.exporting import published
from discotool.project.exporting.bilingual import HEADER, BilingualTable, Cells
from discotool.project.exporting.bitexts import Bitext, load_bitext
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile


@dataclass(frozen=True, kw_only=True)
class Linked:
    """What a release's other files say about the links."""

    relations: RelationLinks
    # By the id of their source, as the JSON lines have them.
    pairs: dict[int, list[records.Record]]
    # By the language of the source and that of the target.
    counts: dict[tuple[str, str], LinkCounts]


@dataclass
class _Files:
    """The content of the files for two languages and one split."""

    table: list[Cells] = field(default_factory=lambda: [HEADER])
    links: list[str] = field(default_factory=list)
    tokens: list[str] = field(default_factory=list)

    def add(self, bitext: Bitext, counts: LinkCounts) -> None:
        table = BilingualTable(bitext)
        self.table += map(table.cells, table.couples)
        counts.add_couples(bitext.couples, bitext.texts)
        for pair in filter(bitext.is_labelled, bitext.pairs):
            self.links.append(pharaoh.links_line(pair.word_links))
            self.tokens.append(pharaoh.tokens_line(pair.sides[0].words, pair.sides[1].words))
            counts.add_pair(pair)


def write_links(
    project: ProjectFile,
    request: ExportRequest,
    texts: Sequence[PublishedText],
    output_files: AtomicWriter,
    progress: Progress,
) -> Linked:
    """Writes the files for every text whose translation is in `texts` too."""
    by_id = {text.id: text for text in texts}
    pairings = [both for both in published.pairings_of(project, request, by_id) if by_id.keys() >= set(both)]
    linked = Linked(relations=RelationLinks(), pairs=defaultdict(list), counts=defaultdict(LinkCounts))
    files: dict[tuple[str, str], _Files] = defaultdict(_Files)
    for done, both in enumerate(pairings):
        progress("Linking", done, len(pairings))
        source, target = (by_id[id_] for id_ in both)
        bitext = load_bitext(project, request, (source, target))
        linked.relations.add(both, bitext.couples)
        linked.pairs[source.id] += map(records.pair_record, bitext.pairs)
        counts = linked.counts[source.language, target.language]
        files[f"{source.language}_{target.language}", source.split].add(bitext, counts)
    for (languages, split), content in files.items():
        path = request.output / "bilingual" / languages / f"{split}.csv"
        output_files.draft(path).write_bytes(table_bytes(path, content.table))
        for suffix, lines in (("links", content.links), ("tokens", content.tokens)):
            with output_files.open(request.output / "links" / languages / f"{split}.{suffix}") as file:
                file.writelines(lines)
    return linked
