"""Each language's list of connectives: induced from training and reviewed data, and then edited."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.languages import base_language
from discotool.corpus.recipes import entry_key
from discotool.corpus.spans import is_punctuation
from discotool.formats.files import read_lines
from discotool.project.opening import ProjectFile, recall, remember
from discotool.store import counts

STARTER_LISTS = RESOURCES / "starters" / "connectives.json"


def connective_list(db: ProjectFile, language: str) -> list[str]:
    """The commonest first."""
    edits = list_edits(db, language)
    entries = _by_key([*_induced(db, language), *edits["added"]])
    return [entry for key, entry in entries.items() if key not in edits["removed"]]


def list_edits(db: ProjectFile, language: str) -> dict[str, list[str]]:
    return recall(db, f"connectives {language}") or {"added": [], "removed": []}


def set_connective_list(db: ProjectFile, language: str, entries: Iterable[str]) -> None:
    """Only the differences are kept, so that the list goes on growing with what is reviewed."""
    wanted, induced = _by_key(entries), _by_key(_induced(db, language))
    added = [entry for key, entry in wanted.items() if key not in induced]
    remember(db, f"connectives {language}", {"added": added, "removed": sorted(set(induced) - set(wanted))})


def read_list(path: Path) -> list[str]:
    """One to a line. What follows a tab, such as a count, is ignored."""
    return list(_by_key(line.partition("\t")[0] for line in read_lines(path)).values())


def _induced(db: ProjectFile, language: str) -> list[str]:
    found = Counter(json.loads(STARTER_LISTS.read_bytes()).get(base_language(language), {}))
    with db.read() as connection:
        found.update(counts.signal_pieces(connection, language))
    return [entry for entry, _ in found.most_common() if not is_punctuation(entry)]


def _by_key(entries: Iterable[str]) -> dict[str, str]:
    """The pieces of a paired connective are entries of their own."""
    result: dict[str, str] = {}
    for piece in (piece for entry in entries for piece in entry.replace("...", "…").split("…")):
        if piece.strip():
            result.setdefault(entry_key(piece), " ".join(piece.split()))
    return result
