"""Parallel text in a table: finds the header, if there is one, and the two languages' columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from babel import Locale, UnknownLocaleError

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.languages import base_language, three_letter_code
from discotool.corpus.text.spelling import folded
from discotool.formats.files import bare_name
from discotool.formats.parallel import Bitext, ParallelLine
from discotool.formats.tables.sheets import SheetRow, read_rows

_SAMPLE, _HEADER_WITHIN = 200, 15
_SIDES = ({"source", "src", "original"}, {"target", "tgt", "trg", "translation"})
_DOCUMENT = re.compile(r"(doc|document|talk)[ _-]?(id|name)?")
# A link, a number, or an id such as bbc.381790.
_NOT_TEXT = re.compile(r"[\d\s.,:/p?-]*|[!-~]*\d[!-~]*")


@dataclass(frozen=True)
class _Layout:
    columns: tuple[int, int]
    # The index of the first row of text, and how many cells a row may have.
    first: int
    width: int
    document: int | None = None


def read(
    path: Path,
    languages: Sequence[str],
    columns: Sequence[int],
    warnings: list[str],
    *,
    encoding: str = "utf-8",
) -> Bitext:
    """`columns`, counted from 1, are for a table that does not name them."""
    rows = (
        (number, [" ".join(cell.split("\n")).strip() for cell in cells])
        for number, cells in read_rows(path, encoding)
    )
    rows = (row for row in rows if any(row[1]))
    sample = list(islice(rows, _SAMPLE))
    if not sample:
        raise DiscotoolError(f"{path} holds no text.")
    unit = "row" if path.suffix.lower() == ".xlsx" else "line"
    layout = _by_header(sample, languages, path)
    if columns:
        first = layout.first if layout else 0
        layout = _Layout((columns[0] - 1, columns[1] - 1), first, max(len(cells) for _, cells in sample))
    if layout is None:
        layout = _by_content(sample, languages, path, warnings)
        warnings += [
            f"{path}, {unit} {n} was taken for a title, and left out." for n, _ in sample[: layout.first]
        ]
    stem = bare_name(path).stem
    lines = _lines(chain(sample[layout.first :], rows), layout, f"{path}, {unit}")
    return Bitext(
        (str(path), str(path)), (f"{stem}.{languages[0]}", f"{stem}.{languages[1]}"), lines, unit=unit
    )


def _lines(rows: Iterable[SheetRow], layout: _Layout, where: str) -> Iterator[ParallelLine]:
    for number, cells in rows:
        if any(cells[layout.width :]):
            raise DiscotoolError(
                f"{where} {number}: {len(cells)} cells where the table has {layout.width}. "
                "Quote a text that holds the separator, or name the columns (--columns)."
            )
        cells += [""] * (max(layout.width, *layout.columns) + 1 - len(cells))
        texts = cells[layout.columns[0]], cells[layout.columns[1]]
        yield ParallelLine(number, texts, "" if layout.document is None else cells[layout.document])


def _names(tag: str, readers: Sequence[str]) -> set[str]:
    """Its codes, and its name in English and in each of the file's languages."""
    names = {base_language(tag), three_letter_code(tag)}
    for reader in ("en", *map(base_language, readers)):
        with suppress(UnknownLocaleError, KeyError):
            names.add(Locale(reader).languages[base_language(tag)])
    return set(map(folded, names))


def _by_header(sample: Sequence[SheetRow], languages: Sequence[str], path: Path) -> _Layout | None:
    names = [_names(tag, languages) for tag in languages]
    for index, (number, cells) in enumerate(sample[:_HEADER_WITHIN]):
        words = [re.split(r"[\W_]+", folded(cell)) for cell in cells]
        # A sentence may hold a word such as "en" too.
        words = [
            own if len(own) <= 4 and not cell.endswith(tuple(".?!。？！")) else []
            for own, cell in zip(words, cells, strict=True)
        ]
        for wanted in (names, _SIDES):
            found = [[n for n, own in enumerate(words) if not side.isdisjoint(own)] for side in wanted]
            # Of "en" and "en_id", the barer is the text.
            found = [
                sorted(side, key=lambda n: _is_text_column(sample[index + 1 :], n), reverse=True)
                for side in found
            ]
            if all(found) and found[0][0] != found[1][0]:
                document = next(
                    (n for n, cell in enumerate(cells) if _DOCUMENT.fullmatch(folded(cell))), None
                )
                return _Layout((found[0][0], found[1][0]), index + 1, len(cells), document)
        exact = [any(folded(cell) in side for cell in cells) for side in names]
        if (
            any(exact)
            and sum(map(bool, cells)) > 1
            and all(own or not cell for own, cell in zip(words, cells, strict=True))
        ):
            missing = languages[exact.index(False)] if False in exact else "each language"
            raise DiscotoolError(
                f"{path}, line {number}: the header “{', '.join(filter(None, cells))}” has no column for "
                f"{missing}. Check the languages, or rename it."
            )
    return None


def _is_text_column(rows: Sequence[SheetRow], column: int) -> bool:
    cells = [cells[column] for _, cells in rows if column < len(cells)]
    return 2 * sum(not _NOT_TEXT.fullmatch(cell) for cell in cells) > len(rows)


def _by_content(
    sample: Sequence[SheetRow], languages: Sequence[str], path: Path, warnings: list[str]
) -> _Layout:
    first = next((index for index, (_, cells) in enumerate(sample) if sum(map(bool, cells)) > 1), 0)
    body = sample[first:]
    width = Counter(len(cells) for _, cells in body).most_common(1)[0][0]
    texts = [column for column in range(width) if _is_text_column(body, column)]
    if len(texts) != 2:
        raise DiscotoolError(
            f"{path} has {len(texts)} column{'s' * (len(texts) != 1)} of text, and no header that names "
            f"{languages[0]} and {languages[1]}. Add one, or give the two columns' numbers (--columns 1,2)."
        )
    if is_reversed([[cells[n] for _, cells in body if n < len(cells)] for n in texts], languages):
        texts.reverse()
        warnings.append(f"{path} has {languages[1]} before {languages[0]}, and was read so.")
    return _Layout((texts[0], texts[1]), first, width)


def is_reversed(sides: Sequence[Sequence[str]], languages: Sequence[str]) -> bool:
    """Whether each side plainly reads as the other's language."""
    import py3langid

    left, right = (" ".join(side)[:3000] for side in sides)
    if min(len(left), len(right)) < 20:
        return False
    return [py3langid.classify(text)[0] for text in (right, left)] == list(map(base_language, languages))
