"""Plain running text: one document per file."""

from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.documents import Document
from discotool.corpus.text.segmentation import cut_text
from discotool.formats.files import bare_name, read_text


def read(path: Path, language: str, *, encoding: str = "utf-8", tokenized: bool = False) -> Document:
    document = from_string(bare_name(path).stem, read_text(path, encoding), language, tokenized=tokenized)
    if not document.sentences:
        raise DiscotoolError(f"{path} holds no text.")
    return document


def from_string(name: str, text: str, language: str, *, tokenized: bool = False) -> Document:
    return Document(name, language, text, cut_text(text, language, tokenized=tokenized))
