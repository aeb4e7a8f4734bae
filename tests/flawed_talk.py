"""Talks with planted faults, for the tests of validation."""

from pathlib import Path

from helpers import CONJUNCTION, RESULT

import discotool
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import format_span

TEXT = "It rained, so, we stayed in. Al came, but, Bo left. Cy sang and Di slept. Night fell early."


def relation(text, kind, signal="", sense="", arg1="", arg2="", inserted=""):
    """Each span is given by its words, with “…” between its pieces."""

    def at(words):
        pieces = []
        for part in filter(None, words.split("…")):
            start = text.index(part, pieces[-1][1] if pieces else 0)
            pieces.append((start, start + len(part)))
        return tuple(pieces)

    senses = (sense,) if sense else ()
    return Relation(kind, at(signal), senses, at(arg1), at(arg2), inserted=(inserted,) if inserted else ())


SO = relation(TEXT, "Explicit", "so,", RESULT, "It rained", "we stayed in")
BUT = relation(TEXT, "Explicit", "but,", "Comparison.Contrast", "Al came", "Bo left")
AND = relation(TEXT, "Explicit", "and", CONJUNCTION, "Cy sang", "Cy sang")
NIGHT = relation(TEXT, "Implicit", "", "Expansion", "Cy sang and Di slept", "Night fell early")


def pdtb_project(folder, text, relations, language="en", name="p"):
    """Imports the relations as a finished PDTB file, and returns the project's path."""
    lines = []
    for new in relations:
        fields = [""] * 34
        fields[0], fields[1] = new.type, format_span(new.signal)
        fields[7], fields[8] = "".join(new.inserted), "".join(new.senses)
        fields[14], fields[20] = format_span(new.arg1), format_span(new.arg2)
        lines.append("|".join(fields))
    for part, content in (("raw", text), ("ann", "\n".join(lines))):
        path = Path(folder, f"{name}-in", part, "talk.txt")
        path.parent.mkdir(parents=True)
        path.write_text(content, encoding="utf-8")
    with discotool.Project(Path(folder, name), create=True) as project:
        project.import_files(Path(folder, f"{name}-in"), lang=language, force=True)
    return Path(folder, name)


def rules_of(path, key="problems", **options):
    with discotool.Project(path) as project:
        return [problem["rule"] for problem in project.validate(**options)[key]]
