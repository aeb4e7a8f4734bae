"""Running text: one document per file."""

import re

from discotool.corpus.relations.documents import Document
from discotool.corpus.text.notes import Note
from discotool.corpus.text.paragraphs import unwrapped
from discotool.corpus.text.segmentation import LONGEST_SENTENCE, cut_text, forced_breaks, looks_tokenized

_MOSES = {"amp": "&", "#124": "|", "lt": "<", "gt": ">", "apos": "'", "quot": '"', "#91": "[", "#93": "]"}
_MOSES_ESCAPE = re.compile(f"&({'|'.join(_MOSES)});")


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
