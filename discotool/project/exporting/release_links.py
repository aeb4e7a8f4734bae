"""Writes the files of a release that tie its languages together: the bilingual table and the word links."""

from pathlib import Path

from discotool.formats.ordered_files import OrderedFiles
from discotool.formats.parallel import pharaoh
from discotool.formats.tables.sheet_writer import BOM, csv_text
from discotool.project.exporting.bilingual import HEADER, BilingualTable
from discotool.project.exporting.bitexts import Bitext


def write_links(folder: Path, bitext: Bitext, files: OrderedFiles) -> None:
    source, target = bitext.texts
    languages = f"{source.language}_{target.language}"
    table = BilingualTable(bitext)
    rows = csv_text(map(table.cells, table.couples))
    path = folder / "bilingual" / languages / f"{source.split}.csv"
    files.add(path, bitext.pairing, rows, header=BOM + csv_text([HEADER]))
    pairs = bitext.labelled_pairs
    links = (pharaoh.links_line(pair.word_links) for pair in pairs)
    tokens = (pharaoh.tokens_line(pair.sides[0].words, pair.sides[1].words) for pair in pairs)
    for suffix, lines in (("links", links), ("tokens", tokens)):
        files.add(folder / "links" / languages / f"{source.split}.{suffix}", bitext.pairing, "".join(lines))
