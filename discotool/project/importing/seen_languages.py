"""Tells which language a file is in, so that the import dialog can propose it."""

from collections.abc import Sequence
from itertools import islice, zip_longest
from math import exp, sqrt
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import default_scheme
from discotool.corpus.text.languages import language_tag
from discotool.formats import subtitles
from discotool.formats.files import iter_lines
from discotool.formats.parallel import tmx
from discotool.formats.tables.sheets import BARS, read_sheets
from discotool.project.importing.folders import opened
from discotool.project.importing.inputs import ImportRequest, file_format, find_inputs

_LINES, _FILES = 200, 5
# In characters, and in bytes of letters.
_SAMPLE, _FEWEST_BYTES = 6000, 60
_SURE = 0.9
# The identifier's label for text in no language, such as numbers.
_NO_LANGUAGE = "zxx"


def seen_languages(paths: Sequence[Path], encoding: str = "utf-8") -> list[str]:
    """Returns the language of the files, or the two of a table or a TMX file. It is empty where unsure."""
    try:
        if len(paths) == 1 and paths[0].is_file():
            return _of_file(paths[0], encoding)
        return _of_inputs(paths, encoding)
    except DiscotoolError:
        # The preview says what is wrong with the files.
        return []


def language_of(text: str) -> str | None:
    """Returns the text's language, if that is nearly certain and both halves seem to be in it."""
    import py3langid

    sample = text[:_SAMPLE]
    if len("".join(filter(str.isalpha, sample)).encode()) < _FEWEST_BYTES:
        return None
    ranked = py3langid.rank(sample)
    best, top = ranked[0]
    # As the library turns scores into chances. Asking it for them would load its model a second time.
    scale = sqrt(len(sample.encode()))
    chance = 1 / sum(exp((score - top) / scale) for _, score in ranked)
    halves = sample[: len(sample) // 2], sample[len(sample) // 2 :]
    if chance < _SURE or best == _NO_LANGUAGE or any(py3langid.classify(half)[0] != best for half in halves):
        return None
    return language_tag(best)


def _of_file(path: Path, encoding: str) -> list[str]:
    kind = file_format(path)
    if kind == "tmx":
        return _if_two([language_tag(tag) for tag in tmx.tags_in(path, encoding)])
    if kind == "table":
        return _of_table(path, encoding)
    if kind != "text":
        return _of_inputs([path], encoding)
    # Only the start is read, since a side of parallel text can be huge.
    lines = list(filter(str.strip, islice(iter_lines(path, encoding), _LINES)))
    if 2 * sum(BARS in line or "\t" in line.strip() for line in lines) > len(lines) and (
        both := _of_table(path, encoding)
    ):
        return both
    if subtitles.kind_of(head := "\n".join(lines)):
        return _of_inputs([path], encoding)
    return list(filter(None, [language_of(head)]))


def _of_table(path: Path, encoding: str) -> list[str]:
    sheets = (sheet for sheet in read_sheets(path, encoding) if not sheet.hidden)
    for sheet in sheets:
        columns = zip_longest(*(cells for _, cells in islice(sheet.rows(), _LINES)), fillvalue="")
        # A column of ids has no spaces and hardly any letters beyond ASCII.
        texts = ([cell for cell in cells if " " in cell or not cell.isascii()] for cells in columns)
        if both := _if_two(list(filter(None, (language_of("\n".join(cells)) for cells in texts)))):
            return both
    return []


def _if_two(tags: list[str]) -> list[str]:
    """Of three languages, only the user knows which two are wanted."""
    return tags if len(tags) == len(set(tags)) == 2 else []


def _of_inputs(paths: Sequence[Path], encoding: str) -> list[str]:
    """Reads a few of the files, spread over them all, and returns the language that they agree on."""
    request = ImportRequest(paths=paths, languages=["en"], encoding=encoding, force=True)
    with opened(request, []) as unpacked:
        inputs = find_inputs(unpacked, default_scheme(), [])
        spread = inputs[:: max(1, len(inputs) // _FILES)]
        texts = (document.text for input_ in spread for document in islice(input_.read(), 1))
        found = set(filter(None, map(language_of, texts)))
    return list(found) if len(found) == 1 else []
