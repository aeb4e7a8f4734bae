"""The cases for a meeting, as Markdown or as a table."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from discotool.corpus.errors import DiscotoolError
from discotool.formats.atomic_write import replacing
from discotool.formats.tables.markdown import escaped, table
from discotool.formats.tables.sheet_writer import Rows, write_table

_HEADERS = ("Annotator", "Type", "Connective", "Senses", "Arg1", "Arg2", "Note")


class Opinion(NamedTuple):
    type: str
    connective: str = ""
    senses: str = ""
    arg1: str = ""
    arg2: str = ""
    note: str = ""


class AgendaItem(NamedTuple):
    document: str
    offset: int
    question: str
    text: str
    opinions: Mapping[str, Opinion | None]

    @property
    def rows(self) -> list[list[str]]:
        return [[name, *(opinion or Opinion("no relation"))] for name, opinion in self.opinions.items()]


def write(path: Path, items: Sequence[AgendaItem]) -> None:
    if path.suffix.lower() in (".csv", ".xlsx"):
        rows: Rows = (
            [number, item.document, item.offset, item.question, item.text, *row]
            for number, item in enumerate(items, start=1)
            for row in item.rows
        )
        write_table(path, [["Case", "Document", "Offset", "Question", "Text", *_HEADERS], *rows])
        return
    if path.suffix.lower() != ".md":
        raise DiscotoolError(f"An agenda is saved as .md, .csv or .xlsx, and {path.name} is none of these.")
    with replacing(path) as file:
        file.write("# Agenda\n")
        for number, item in enumerate(items, start=1):
            file.write(f"\n## {number}. {escaped(item.document)}, at {item.offset}: {item.question}\n\n")
            file.write(f"> {escaped(item.text)}\n\n{table([_HEADERS, *item.rows])}\n")
