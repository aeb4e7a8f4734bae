"""The table of all file formats. Import, export, the command line and the dialogs all read it."""

from dataclasses import dataclass

from discotool.formats import disrpt, subtitles, word
from discotool.formats.disrpt import rels


@dataclass(frozen=True)
class Format:
    id: str
    title: str
    # What to call one input in this format (empty if it cannot be imported), and the format's suffixes.
    input: str = ""
    suffixes: tuple[str, ...] = ()
    # A description of an export in this format. Empty if it cannot be exported.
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
    Format(
        "conll16",
        "CoNLL 2016",
        "CoNLL 2016 text",
        output="For discourse parsers: relations.json, parses.json without syntax, and whole texts in raw/.",
        exports_folder=True,
        has_annotations=True,
    ),
    Format("pcc", "Potsdam Commentary Corpus", "PCC file", has_annotations=True),
    Format("iwslt", "IWSLT", "IWSLT file"),
    Format("parallel", "Two files, line for line", "parallel text"),
    Format("table", "Table", "table", (".tsv", ".csv", ".xlsx"), has_two_languages=True),
    Format(
        "links",
        "Word links",
        output="One line of zero-based i-j word links for each pair with this language, and a file of "
        "their words.",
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
        output="All texts and annotations in every language, with one document per line.",
    ),
    Format(
        "html",
        "Page for a browser",
        output=(
            "For a colleague without discotool: each text beside its translation, with its relations. A "
            "large corpus gets an index, and a folder of pages."
        ),
    ),
    Format(
        "bilingual",
        "Bilingual table",
        output=(
            "A row for each relation with its counterpart, both senses and both sentences, as .xlsx or .csv."
        ),
    ),
    Format(
        "release",
        "Release",
        output=(
            "A folder to publish: DISRPT, PDTB and JSON lines by split, the bilingual table, the word links, "
            "the page, checksums and a data card."
        ),
        exports_folder=True,
    ),
)
IMPORTS = {format.id: format for format in _ALL if format.input}
EXPORTS = {format.id: format for format in _ALL if format.output}


def by_suffix(suffix: str) -> Format:
    """Returns the format for a suffix. An unknown suffix means plain text."""
    return next((format for format in IMPORTS.values() if suffix.lower() in format.suffixes), IMPORTS["text"])
