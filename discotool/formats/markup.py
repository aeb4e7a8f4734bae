"""Recognises by its content what must not be read as prose, and says what to do with it instead."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.formats import subtitles
from discotool.formats.columns import are_columns
from discotool.formats.files import HEAD, bare_name, head_of
from discotool.formats.pdtb import pdtb_records
from discotool.formats.registry import by_suffix

_LINES = 200
_AS_PLAIN_TEXT = "Save its words as plain text."
_XML_PROLOG = r"\A\s*(?:(?s:<!--.*?-->|<[!?][^>]*>)\s*)*+"


@dataclass(frozen=True)
class Markup:
    # Completes “The file is …”.
    name: str
    # Whether a text that begins so is in this format.
    opens: Callable[[str], object]
    advice: str = _AS_PLAIN_TEXT
    # The id of the format that reads it, if there is one.
    format: str = ""

    def refusal(self, subject: object) -> DiscotoolError:
        """Returns the error for a file, or for a text with this description."""
        reason = f"{subject} is {self.name}, and cannot be read as plain text."
        if self.format and isinstance(subject, Path):
            return DiscotoolError(reason, Remedy.FORMAT, value=self.format)
        return DiscotoolError(f"{reason} {self.advice}")


def _lines(head: str) -> list[str]:
    """Returns the first lines that are neither empty nor comments."""
    return list(islice((line for line in head.split("\n") if line.strip() and line[0] != "#"), _LINES))


def _mostly(pattern: str, *, with_one: str = "") -> Callable[[str], bool]:
    """Returns a test for texts whose lines mostly begin with `pattern`, so that prose may quote a few."""
    usual = re.compile(pattern)
    needed = re.compile(with_one)

    def test(head: str) -> bool:
        lines = _lines(head)
        return 4 * sum(map(bool, map(usual.match, lines))) > 3 * len(lines) and any(map(needed.match, lines))

    return test


def _has(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern).search


def _root(element: str) -> Callable[[str], object]:
    return _has(rf"{_XML_PROLOG}<(?:\w+:)?(?i:{element})[\s>/]")


_has_chat_header = _has(r"\A\s*(?:@.*\n\s*)*?@(?:UTF8|Begin)[ \t]*\n")
_has_chat_turns = _mostly(r"\*\w{1,7}:\s|%\w{3,7}:\s|@[A-Z]|\t", with_one=r"\*[A-Z\d]{2,7}:\s")

_CONLLU = Markup(
    "a CoNLL-U or DISRPT file",
    _mostly(r"\s*\d+(?:[-.]\d+)?\t[^\t]*\t[^\t]*(?:\t[^\t ]*){3}\t[\d_]*(?:\t[^\t ]*){2}\t[^\t]*\s*$"),
    "Import it as a file with the ending .conllu.",
    "disrpt",
)
_RELS = Markup(
    "a table of DISRPT relations",
    _has(r'(?i)\A\s*"?doc"?\t"?unit1_toks'),
    "Import it as a file with the ending .rels, beside the .conllu file of the same name.",
)
# These are certain enough to overrule a file's ending.
_OF_TOOLS = (
    Markup(
        "a WebAnno TSV file",
        _has(r"\A\s*#FORMAT=WebAnno|\A\s*(?:#.*\n\s*)*?#[Tt]ext=.*\n\d+-1\t(?!.*(?:\t.*){8})"),
        "In INCEpTION or WebAnno, export the document as CoNLL-U or as plain text, and import that.",
    ),
    Markup(
        "a CHAT transcript",
        lambda head: _has_chat_header(head) or _has_chat_turns(head),
        "In CLAN, make plain text of it with FLO, or subtitles with CHAT2SRT, and import that.",
    ),
    Markup(
        "a Praat TextGrid",
        _has(r'\A\s*(?:File type = "ooTextFile.*\s+.*"TextGrid"|"Praat chronological|ooBinaryFile.TextGrid)'),
        "Save the tier with the words as plain text, or as subtitles with ELAN, and import that.",
    ),
    Markup(
        "an ELAN file",
        _root("annotation_document"),
        "In ELAN, choose File > Export As > Subtitles Text, and import the SRT file.",
    ),
    Markup(
        "an XLIFF file",
        _root("xliff"),
        "Export it as TMX from your translation tool, and import that with both languages.",
    ),
    Markup(
        "a file of brat annotations",
        _mostly(r"(?:[TREAMN]\d+|\*)\s+\S+ \S", with_one=r"T\d+\s+\S+ \d+ \d+(?:;\d+ \d+)*\s"),
        "Only their text can be imported, from the .txt file of the same name.",
    ),
    _CONLLU,
    _RELS,
    Markup(
        "in CoNLL columns, with a word on each line",
        lambda head: are_columns(_lines(head)),
        "Convert it to a .conllu file, which has ten columns with tabs between them, or save its sentences "
        "as plain text.",
    ),
)
# Tables and subtitles may look like these, so they count only where prose is expected.
_GENERAL = (
    Markup(
        "a file of PDTB annotations",
        lambda head: pdtb_records.is_record(head.lstrip().partition("\n")[0]),
        "PDTB annotations need their texts. Import the folder that holds raw/ beside ann/ or gold/.",
    ),
    Markup("RTF", _has(r"\A\s*\{\\rtf")),
    Markup("PDF", _has(r"\A%PDF-")),
    Markup("TMX", _root("tmx"), "Import it as a file with the ending .tmx.", "tmx"),
    Markup(
        "PCC",
        _has(rf"{_XML_PROLOG}<discourse>\s*<tokens"),
        "Import it as a file with the ending .xml.",
        "pcc",
    ),
    Markup("a DiMLex lexicon", _root("dimlex"), "Read it into the Lexicon."),
    # A text may begin with a word in <b>.
    Markup(
        "HTML or XML", _has(r"(?is)\A\s*(?:<\?xml|<!doctype|<html|<(?![biu]>)(\w+)(?:\s[^<>]*)?>.*</\1>)")
    ),
    Markup("LaTeX", _has(r"(?m)^\\(?:documentclass|begin\{document\})")),
    Markup("JSON", _has(r'\A\s*\[?\s*\{\s*"[^"\n]+"\s*:')),
)


def of_text(text: str) -> Markup | None:
    """Returns the format that a supposedly plain text is really in, or None for prose."""
    return _first((*_OF_TOOLS, *_GENERAL), text)


def require_prose(subject: object, text: str) -> None:
    """Refuses markup and columns by name. `subject` is the file's path, or a description of the text."""
    if markup := of_text(text):
        raise markup.refusal(subject)


def require_prose_or_subtitles(subject: object, text: str) -> None:
    """As `require_prose`, but lets subtitles pass. Another tool's file with times in it is not such."""
    markup = _first(_OF_TOOLS, text) if subtitles.kind_of(text) else of_text(text)
    if markup:
        raise markup.refusal(subject)


def unreadable_in(path: Path) -> Markup | None:
    """Returns the annotation or translation format that a file is in, unless its ending has it read so."""
    markup = _first(_OF_TOOLS, head_of(path))
    if markup in (_CONLLU, _RELS) and by_suffix(bare_name(path).suffix).id == "disrpt":
        return None
    return markup


def is_conllu(path: Path) -> bool:
    return bool(_CONLLU.opens(head_of(path)))


def _first(markups: Sequence[Markup], text: str) -> Markup | None:
    head = text[:HEAD].lstrip("\ufeff")
    return next((markup for markup in markups if markup.opens(head)), None)
