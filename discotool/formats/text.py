"""Running text: one document per file."""

import re

from discotool.corpus.relations.documents import Document
from discotool.corpus.text.notes import Note
from discotool.corpus.text.paragraphs import unwrapped
from discotool.corpus.text.segmentation import LONGEST_SENTENCE, cut_text, forced_breaks, looks_tokenized

_MOSES = {"amp": "&", "#124": "|", "lt": "<", "gt": ">", "apos": "'", "quot": '"', "#91": "[", "#93": "]"}
_MOSES_ESCAPE = re.compile(f"&({'|'.join(_MOSES)});")
_MARKUP = {
    "RTF": re.compile(r"\A\s*\{\\rtf"),
    "PDF": re.compile(r"\A%PDF-"),
    "TMX": re.compile(r"\A\s*(?:<[!?][^>]*>\s*)*<tmx"),
    "PCC": re.compile(r"\A\s*(?:<[!?][^>]*>\s*)*<discourse>\s*<tokens"),
    "DiMLex": re.compile(r"(?i)\A\s*(?:<[!?][^>]*>\s*)*<dimlex"),
    # A text may begin with a word in <b>.
    "HTML or XML": re.compile(r"(?is)\A\s*(?:<\?xml|<!doctype|<html|<(?![biu]>)(\w+)(?:\s[^<>]*)?>.*</\1>)"),
    "LaTeX": re.compile(r"(?m)^\\(?:documentclass|begin\{document\})"),
    "JSON": re.compile(r'\A\s*\[?\s*\{\s*"[^"\n]+"\s*:'),
    "DISRPT": re.compile(r"(?m)^1(?:\t[^\t\n]+){9}\n(?:2\t|\n)"),
}
_HEAD = 20_000


def from_string(
    name: str, text: str, language: str, warnings: list[str], *, tokenized: bool = False
) -> Document:
    tokenized = tokenized or looks_tokenized(text)
    text = unescaped(text) if tokenized else unwrapped(text)
    document = Document(name, language, text, cut_text(text, language, tokenized=tokenized))
    if forced := forced_breaks(text, document.sentences, language):
        about = f"{name} runs on for over {LONGEST_SENTENCE} words without a sentence ending."
        warnings.append(Note(f"{about} Sentence breaks added there by length: {forced:,}.", "endless", name))
    return document


def unescaped(tokenized: str) -> str:
    """Undoes the escapes of the Moses tokenizer, which writes ' as &apos;."""
    return _MOSES_ESCAPE.sub(lambda escape: _MOSES[escape[1]], tokenized)


def markup_of(text: str) -> str | None:
    """Returns the name of the format, such as RTF, that a supposedly plain text is really in, or None."""
    return next((name for name, sign in _MARKUP.items() if sign.search(text[:_HEAD])), None)
