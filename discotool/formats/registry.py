"""Every file format, once. Import, export, the command line and the dialogs read this table."""

from dataclasses import dataclass

from discotool.formats import disrpt, subtitles, word
from discotool.formats.disrpt import rels


@dataclass(frozen=True)
class Format:
    id: str
    title: str
    # What one input of it is called, if it can be imported, and the suffixes that it is known by.
    input: str = ""
    suffixes: tuple[str, ...] = ()
    # What an export holds, if it can be exported.
    output: str = ""
    exports_folder: bool = False
    has_annotations: bool = False
    has_two_languages: bool = False


_ALL = (
    Format("text", "Plain text", "plain text file", (".txt",)),
    Format("word", "Word", "Word file", (word.SUFFIX,)),
    Format("subtitles", "Subtitles", "subtitle file", subtitles.SUFFIXES),
    Format(
        "disrpt",
        "DISRPT",
        "DISRPT file",
        (*disrpt.SUFFIXES, rels.SUFFIX),
        "A .tok, a .conllu and a .rels file for each split.",
        exports_folder=True,
        has_annotations=True,
    ),
    Format(
        "pdtb",
        "PDTB Annotator",
        "PDTB text",
        output="Whole texts in raw/, all their relations in ann/.",
        exports_folder=True,
        has_annotations=True,
    ),
    Format("parallel", "Two files, line for line", "parallel text"),
    Format("table", "Table", "table", (".tsv", ".csv", ".xlsx"), has_two_languages=True),
    Format(
        "links",
        "Word links",
        output="A line of zero-based i-j links for each pair with this language, and a file of their words.",
    ),
    Format(
        "tmx",
        "TMX",
        "TMX file",
        (".tmx",),
        "The text of each pair with this language.",
        has_two_languages=True,
    ),
    Format("xlsx", "Excel", output="A row for each relation, with its sentence."),
    Format(
        "jsonl",
        "JSON lines",
        output="Everything about the texts and annotations of every language, a document to a line.",
    ),
    Format(
        "html",
        "Page for a browser",
        output=(
            "One file for a colleague without discotool: each text beside its translation, with its "
            "relations."
        ),
    ),
    Format(
        "bilingual",
        "Bilingual table",
        output=(
            "A row for each connective with its counterpart, both senses and both sentences, as "
            ".xlsx or .csv."
        ),
    ),
    Format(
        "release",
        "Release",
        output=(
            "A folder to publish: DISRPT, PDTB and JSON lines by split, the page, checksums and a data card."
        ),
        exports_folder=True,
    ),
)
IMPORTS = {one.id: one for one in _ALL if one.input}
EXPORTS = {one.id: one for one in _ALL if one.output}


def by_suffix(suffix: str) -> Format:
    """Whatever has no known suffix is plain text."""
    return next((one for one in IMPORTS.values() if suffix.lower() in one.suffixes), IMPORTS["text"])
