"""Plain running text: one document per file."""

from pathlib import Path

from discotool.corpus.documents import Document
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.segmentation import cut_text
from discotool.formats.files import read_text


def read(path: Path, language: str, *, encoding: str = "utf-8", tokenized: bool = False) -> Document:
    text = read_text(path, encoding)
    sentences = cut_text(text, language, tokenized=tokenized)
    if not sentences:
        raise DiscotoolError(f"{path} holds no text.")
    return Document(path.stem, language, text, sentences)
