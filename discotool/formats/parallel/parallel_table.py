"""Parallel text in a table: finds the header, if there is one, and the two languages' columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from discotool.corpus.errors import DiscotoolError, Doubtful, Remedy
from discotool.corpus.text.notes import Note
from discotool.formats.files import bare_name
from discotool.formats.parallel import Bitext, ParallelLine, headers, hunalign, one_line
from discotool.formats.tables.sheets import Sheet, SheetRow, read_sheets

_SAMPLE, _HEADER_WITHIN = 200, 15
# A link, a number, or an id such as bbc.381790.
_NOT_TEXT = re.compile(r"[\d\s.,:/p?-]*|[!-~]*\d[!-~]*")


class _NoPairs(DiscotoolError):
    """A table in which the two languages cannot be found."""


@dataclass(frozen=True)
class _Layout:
    columns: tuple[int, int]
    # The index of the first row of text, and how many cells a row may have.
    first: int
    width: int
    header: Sequence[str] = ()


def read(
    path: Path,
    languages: Sequence[str],
    columns: Sequence[int],
    warnings: list[str],
    *,
    encoding: str = "utf-8",
    force: bool = False,
) -> Bitext:
    """Reads a table of parallel text. `columns`, counted from 1, are for a table that has no header."""
    unit = "row" if path.suffix.lower() == ".xlsx" else "line"
    tables = [_Table(path, sheet, unit, languages) for sheet in read_sheets(path, encoding)]
    if not (tables := [table for table in tables if table.sample]):
        raise DiscotoolError(f"{path} holds no text.")
    layouts: dict[_Table, _Layout] = {}
    unread: dict[_Table, _NoPairs] = {}
    for table in tables:
        try:
            layouts[table] = table.layout(columns, force=force)
        except _NoPairs as error:
            unread[table] = error
    if any(layout.header for layout in layouts.values()) and not columns:
        for table in [table for table, layout in layouts.items() if not layout.header]:
            unread[table] = _NoPairs(
                f"{table.where} has no header that names the languages, as other sheets have."
            )
            del layouts[table]
    if not layouts:
        raise unread[max(tables, key=lambda table: len(table.sample))]
    warnings += [
        Note(f"Not read: {error.reason}", "unread sheet", f"“{table.sheet.name}”", *error.remedies)
        for table, error in unread.items()
    ]
    lines = (table.lines(layout, warnings, named=len(layouts) > 1) for table, layout in layouts.items())
    stem = bare_name(path).stem
    stems = f"{stem}.{languages[0]}", f"{stem}.{languages[1]}"
    has_scores = all(table.has_scores(layout) for table, layout in layouts.items())
    return Bitext((str(path), str(path)), stems, chain.from_iterable(lines), unit=unit, has_scores=has_scores)


class _Table:
    def __init__(self, path: Path, sheet: Sheet, unit: str, languages: Sequence[str]) -> None:
        self.sheet, self._unit, self._languages = sheet, unit, languages
        self.where = f"{path}, sheet “{sheet.name}”" if sheet.name else str(path)
        self._names = headers.Names(languages)
        self.sample = list(islice((row for row in self._rows() if any(row[1])), _SAMPLE))

    def layout(self, columns: Sequence[int], *, force: bool) -> _Layout:
        if self.sheet.hidden:
            raise _NoPairs(f"{self.where} is hidden.")
        if not columns:
            return self._by_header(force=force) or self._by_content()
        chosen, width = (columns[0] - 1, columns[1] - 1), max(len(cells) for _, cells in self.sample)
        if max(columns) > width:
            raise _NoPairs(f"{self.where} has no column {max(columns)}.")
        for index, (_, cells) in enumerate(self.sample[:_HEADER_WITHIN]):
            if all(named := self._named(index)) and named[0] != named[1]:
                return self._below_titles(_Layout(chosen, index + 1, width, cells), force=force)
            if all(_cell(cells, n) for n in chosen):
                break
        return _Layout(chosen, 0, width)

    def has_scores(self, layout: _Layout) -> bool:
        """Whether the table is as an aligner writes it: the two texts, and a score."""
        others = set(range(layout.width)) - set(layout.columns)
        if len(others) != 1:
            return False
        (column,) = others
        if layout.header and "score" not in _cell(layout.header, column).lower():
            return False
        return hunalign.are_scores([_cell(cells, column) for _, cells in self.sample[layout.first :]])

    def lines(self, layout: _Layout, warnings: list[str], *, named: bool) -> Iterator[ParallelLine]:
        """Yields the table's lines. With `named`, the sheet's name is the default document name."""
        document = headers.document_column(layout.header)
        index = -1
        follows_gap = False
        for number, cells in self._rows():
            if not any(cells):
                follows_gap = True
                continue
            index += 1
            if index < layout.first or cells == layout.header:
                if index != layout.first - 1 or not layout.header:
                    warnings.append(self._left_out(number, cells, is_title=index < layout.first))
                continue
            if any(cells[layout.width :]):
                raise DiscotoolError(
                    f"{self.where}, {self._unit} {number}: {len(cells)} cells where the table has "
                    f"{layout.width}. Put quotes around any text that contains the separator.",
                    Remedy.COLUMNS,
                )
            name = ("" if document is None else _cell(cells, document)) or (self.sheet.name if named else "")
            left, right = (_cell(cells, n) for n in layout.columns)
            sheet = self.sheet.name if named else ""
            # A row number alone does not fill a row. Text in a third language does.
            is_gap = not (left or right) and all(map(_NOT_TEXT.fullmatch, cells))
            yield ParallelLine(
                number, (left, right), name, sheet=sheet, is_gap=is_gap, follows_gap=follows_gap
            )
            follows_gap = False

    def _rows(self) -> Iterator[SheetRow]:
        return ((number, list(map(one_line, cells))) for number, cells in self.sheet.rows())

    def _left_out(self, number: int, cells: Sequence[str], *, is_title: bool) -> Note:
        what, text = "a title" if is_title else "the header again", ", ".join(filter(None, cells))[:80]
        place = f"{self.where}, {self._unit} {number}"
        return Note(f"{place} is left out, as {what}: “{text}”.", what, place)

    def _titles(self, index: int) -> list[str]:
        """Returns the row's cells as possible column names. A cell that the next row repeats is blanked."""
        cells = self.sample[index][1]
        below = next((other for _, other in self.sample[index + 1 :] if other != cells), [])
        return ["" if cell == _cell(below, n) else cell for n, cell in enumerate(cells)]

    def _named(self, index: int) -> list[list[int]]:
        return self._names.columns(self._titles(index))

    def _by_header(self, *, force: bool) -> _Layout | None:
        for index, (number, cells) in enumerate(self.sample[:_HEADER_WITHIN]):
            found, below = self._named(index), self.sample[index + 1 :]
            if not all(found) or found[0] == found[1]:
                continue
            found = [[n for n in columns if _is_text_column(below, n)] or columns[:1] for columns in found]
            for language, columns in zip(self._languages, found, strict=True):
                if columns[1:]:
                    titles = " and ".join(f"“{cells[n]}”" for n in columns)
                    raise DiscotoolError(
                        f"{self.where}, {self._unit} {number}: {titles} "
                        f"could each be {language}. Add the variety to the language, as in zh-CN.",
                        Remedy.COLUMNS,
                    )
            return self._below_titles(
                _Layout((found[0][0], found[1][0]), index + 1, len(cells), cells), force=force
            )
        self._require_no_other_header()
        return None

    def _below_titles(self, layout: _Layout, *, force: bool) -> _Layout:
        for number, cells in self.sample[: layout.first - 1]:
            texts = [_cell(cells, n) for n in layout.columns]
            if not force and not any(_NOT_TEXT.fullmatch(text) or text.endswith(":") for text in texts):
                raise Doubtful(
                    f"{self.where}, {self._unit} {self.sample[layout.first - 1][0]} reads as the header, but "
                    f"{self._unit} {number} above it has text in both columns, and would be left out."
                )
        return layout

    def _require_no_other_header(self) -> None:
        index = next((n for n, (_, cells) in enumerate(self.sample) if sum(map(bool, cells)) > 1), 0)
        (number, cells), found = self.sample[index], self._named(index)
        titles = enumerate(self._titles(index))
        named = [*found[0], *found[1]]
        has_code = any(headers.language_of(cells[n]) for n in named)
        others = {headers.language_of(cell, any_code=has_code) for n, cell in titles if n not in named}
        if len(others - {None}) + any(found) > 1 and not all(found):
            missing = " and ".join(
                tag for tag, columns in zip(self._languages, found, strict=True) if not columns
            )
            raise _NoPairs(
                f"{self.where}, {self._unit} {number}: the header “{', '.join(filter(None, cells))}” has "
                f"no column for {missing}. Check the languages, or correct the header."
            )

    def _by_content(self) -> _Layout:
        """Takes the two text columns in the order of the languages.

        Leading lines with one cell are titles.
        """
        first = next((index for index, (_, cells) in enumerate(self.sample) if len(cells) > 1), 0)
        body = self.sample[first:]
        width = Counter(len(cells) for _, cells in body).most_common(1)[0][0]
        texts = [column for column in range(width) if _is_text_column(body, column)]
        if len(texts) != 2:
            raise _NoPairs(
                f"{self.where} has {len(texts)} column{'' if len(texts) == 1 else 's'} of text, and no "
                f"header that names {' and '.join(self._languages)}. Add one.",
                Remedy.COLUMNS,
            )
        return _Layout((texts[0], texts[1]), first, width)


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _is_text_column(rows: Sequence[SheetRow], column: int) -> bool:
    filled = list(filter(None, (_cell(cells, column) for _, cells in rows)))
    return 2 * sum(not _NOT_TEXT.fullmatch(cell) for cell in filled) > len(filled)
