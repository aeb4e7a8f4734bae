"""The PDTB Annotator's `Options.cfg`: its sense tree, attribution values and connectives to insert."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import FEATURES
from discotool.corpus.relations.senses import Scheme, at_level, falls_under
from discotool.formats.files import read_lines
from discotool.formats.pdtb.spellings import scheme_spelled_as

NAME = "Options.cfg"
SENSES, CONNECTIVES = "Class", "Conn"
_OF_RELATION = "ConnSource", "ConnType", "ConnPolarity", "ConnDet"
_OF_ARGUMENT = "ArgSource", "ArgType", "ArgPolarity", "ArgDet"
# The block that lists the values of each of a relation's twelve attribution features.
FEATURE_BLOCKS = *_OF_RELATION, *_OF_ARGUMENT, *_OF_ARGUMENT

_HEADING = re.compile(r"#+\s*(\w*)\s*#*")


def read(path: Path, encoding: str = "utf-8") -> Scheme:
    blocks: dict[str, list[tuple[int, str]]] = {}
    block: list[tuple[int, str]] = []
    for number, line in enumerate(map(str.strip, read_lines(path, encoding)), start=1):
        if heading := _HEADING.fullmatch(line):
            block = blocks.setdefault(heading[1].lower(), [])
        elif line:
            block.append((number, line))
    if not (tree := blocks.get(SENSES.lower())):
        raise DiscotoolError(f"{path} has no senses: an Options.cfg lists them under “#### Class ####”.")
    senses = _senses_in([line for _, line in tree])
    for (number, line), sense in zip(tree, senses, strict=True):
        if sense.count(".") != line.count(".") or line.endswith("."):
            raise DiscotoolError(f"{path}, line {number}: “{line}” has no sense one level above it.")
    scheme = scheme_spelled_as(".".join(map(str.strip, sense.split("."))) for sense in senses)
    return replace(scheme, connectives=tuple(line for _, line in blocks.get(CONNECTIVES.lower(), ())))


def can_list(block: str, value: str) -> bool:
    """Returns whether the Annotator would read `value` back from that block as it is."""
    if block in FEATURE_BLOCKS and value.isdigit():
        return False
    levels = value.split(".") if block == SENSES else [value]
    return all(map(str.strip, levels)) and not re.search(r"[#\f\r\n]", value)


def written(values: Mapping[str, Iterable[str]]) -> bytes:
    """Returns a file that lists `values`, which are keyed by block, besides PDTB's attribution values."""
    # An attribution block begins with the index of its default.
    blocks = {name: ["0", *usual] for name, usual in zip(FEATURE_BLOCKS, FEATURES, strict=True)}
    blocks |= {SENSES: [], CONNECTIVES: ["NONE"]}
    lines = (line for name, listed in blocks.items() for line in (f"#### {name} ####", *listed, "#" * 20))
    return extended("".join(f"{line}\n" for line in lines).encode(), values)


def is_options_file(data: bytes) -> bool:
    return bool(_block(SENSES).search(data.decode(errors="replace")))


def extended(data: bytes, values: Mapping[str, Iterable[str]]) -> bytes:
    """Returns the file with those of `values` added that it lacks. If it lacks none, no byte changes."""
    text = data.decode(errors="surrogateescape")
    line_end = "\r\n" if "\r\n" in text else "\n"
    for name, wanted in values.items():
        if not (found := _block(name).search(text)):
            continue
        lines = re.findall(r"[^\r\n]+", found[1])
        listable = [value for value in dict.fromkeys(wanted) if can_list(name, value)]
        new = (
            _tree_with(lines, listable) if name == SENSES else lines + [v for v in listable if v not in lines]
        )
        if new != lines:
            text = text[: found.start(1)] + "".join(line + line_end for line in new) + text[found.end(1) :]
    return text.encode(errors="surrogateescape")


def _block(name: str) -> re.Pattern[str]:
    return re.compile(rf"#+ +{name} +#+\r?\n([^#]*)")


def _senses_in(lines: Iterable[str]) -> list[str]:
    """Returns each line's sense. As in the Annotator, its dots give the depth and its last word the name."""
    senses = []
    levels: list[str] = []
    for line in lines:
        levels[line.count(".") :] = [line.rpartition(".")[2]]
        senses.append(".".join(levels))
    return senses


def _tree_with(lines: Sequence[str], wanted: Iterable[str]) -> list[str]:
    """Returns the lines of a sense tree, with each missing sense added as the last under its parent."""
    tree = list(lines)
    senses = _senses_in(lines)
    for sense in wanted:
        for depth in range(sense.count(".") + 1):
            if (new := at_level(sense, depth + 1)) in senses:
                continue
            parent, _, name = new.rpartition(".")
            under = [index for index, other in enumerate(senses) if not parent or falls_under(other, parent)]
            place = max(under, default=-1) + 1
            senses.insert(place, new)
            tree.insert(place, "." * new.count(".") + name)
    # Of two lines that look the same, the Annotator always saves the first. Whole paths tell them apart.
    seen = Counter[str]()
    for index, line in enumerate(tree):
        seen[line] += 1
        if seen[line] > 1:
            tree[index] = senses[index]
    return tree
