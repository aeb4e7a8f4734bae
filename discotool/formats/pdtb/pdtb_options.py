"""The PDTB Annotator's `Options.cfg`: its sense tree and the connectives that it offers."""

import re
from dataclasses import replace
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import Scheme, default_scheme
from discotool.formats.files import read_lines

_HEADING = re.compile(r"#+\s*(\w*)\s*#*")


def read(path: Path, encoding: str = "utf-8") -> Scheme:
    blocks: dict[str, list[tuple[int, str]]] = {}
    block: list[tuple[int, str]] = []
    for number, line in enumerate(map(str.strip, read_lines(path, encoding)), start=1):
        if heading := _HEADING.fullmatch(line):
            block = blocks.setdefault(heading[1].lower(), [])
        elif line:
            block.append((number, line))
    if not blocks.get("class"):
        raise DiscotoolError(f"{path} has no senses: an Options.cfg lists them under “#### Class ####”.")
    senses: list[str] = []
    levels: list[str] = []
    for number, line in blocks["class"]:
        name = line.lstrip(".")
        depth = len(line) - len(name)
        if depth > len(levels) or not name:
            raise DiscotoolError(f"{path}, line {number}: “{line}” has no sense one level above it.")
        levels[depth:] = [name.strip()]
        senses.append(".".join(levels))
    connectives = tuple(line for _, line in blocks.get("conn", ()))
    return replace(default_scheme().with_senses(senses), connectives=connectives)
