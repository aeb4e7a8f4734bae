"""Writes TMX 1.4 translation memories."""

import re
from collections.abc import Iterable
from importlib.metadata import version
from typing import TextIO
from xml.sax.saxutils import XMLGenerator

# XML cannot hold these, even escaped.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

# An id, and a text by language.
Unit = tuple[str, dict[str, str]]


def write(file: TextIO, units: Iterable[Unit], source_language: str) -> None:
    xml = XMLGenerator(file, "utf-8", short_empty_elements=True)  # type: ignore[arg-type]

    def begin(name: str, attributes: dict[str, str] | None = None) -> None:
        xml.startElement(name, attributes or {})  # type: ignore[arg-type]

    def end(*names: str) -> None:
        for name in names:
            xml.endElement(name)
        xml.ignorableWhitespace("\n")

    tool = {"creationtool": "discotool", "creationtoolversion": version("discotool-annotator")}
    kind = {"segtype": "sentence", "o-tmf": "discotool", "adminlang": "en", "datatype": "plaintext"}
    xml.startDocument()
    begin("tmx", {"version": "1.4"})
    begin("header", {**tool, **kind, "srclang": source_language})
    end("header")
    begin("body")
    end()
    for name, texts in units:
        begin("tu", {"tuid": name})
        for language, text in texts.items():
            begin("tuv", {"xml:lang": language})
            begin("seg")
            xml.characters(UNWRITABLE.sub(" ", text))
            end("seg", "tuv")
        end("tu")
    end("body", "tmx")
