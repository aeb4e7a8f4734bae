"""Each language's list of connectives: induced from data and from the models' findings, then edited."""

from collections.abc import Iterable
from pathlib import Path

from discotool.corpus.changes import Kind, of_models
from discotool.corpus.relations.connective_lists import induced_entries, starter_keys
from discotool.corpus.text.spelling import entry_key
from discotool.formats.files import read_lines
from discotool.project.file.opening import ProjectFile, get_setting, set_setting
from discotool.store.core.announcing import announce
from discotool.store.core.settings import listed_key, read_setting, write_setting
from discotool.store.pairs import deriving, wordings
from discotool.store.search import counts


def connective_list(project: ProjectFile, language: str) -> list[str]:
    """Returns the language's list of connectives with the user's edits, the most frequent first."""
    edits = list_edits(project, language)
    entries = _by_key([*_induced(project, language), *edits["added"]], language)
    return [entry for key, entry in entries.items() if key not in edits["removed"]]


def list_edits(project: ProjectFile, language: str) -> dict[str, list[str]]:
    return get_setting(project, f"connectives {language}") or {"added": [], "removed": []}


def set_connective_list(project: ProjectFile, language: str, entries: Iterable[str]) -> None:
    """Stores only the differences from the induced list, so that the list keeps growing with new reviews."""
    wanted = _by_key(entries, language)
    induced = _by_key(_induced(project, language), language)
    added = [entry for key, entry in wanted.items() if key not in induced]
    set_setting(
        project, f"connectives {language}", {"added": added, "removed": sorted(set(induced) - set(wanted))}
    )
    renew(project, language)


def renew(project: ProjectFile, language: str) -> None:
    """Updates the stored list that projection confidences depend on, and refreshes the affected pairs."""
    keys = {entry_key(entry, language) for entry in connective_list(project, language)}
    with project.store.write() as connection:
        stored = read_setting(connection, listed_key(language))
        changed = keys.symmetric_difference(starter_keys(language) if stored is None else stored)
        if not changed:
            return
        write_setting(connection, listed_key(language), sorted(keys))
        ids = wordings.proposing(connection, changed)
        deriving.refresh_pairs(connection, project.store.annotator, ids)
        announce(connection, of_models(Kind.SUGGESTIONS, ids))


def read_list(path: Path) -> list[str]:
    """Reads one connective per line. Anything after a tab, such as a count, is ignored."""
    return list(_by_key(line.partition("\t")[0] for line in read_lines(path)).values())


def _induced(project: ProjectFile, language: str) -> list[str]:
    with project.store.read() as connection:
        accepted = counts.signal_pieces(connection, language)
    with project.store.read() as connection:
        return induced_entries(language, accepted, counts.found_pieces(connection, language))


def _by_key(entries: Iterable[str], language: str = "") -> dict[str, str]:
    """Returns the entries by `entry_key`. Each piece of a paired connective becomes a separate entry."""
    result: dict[str, str] = {}
    for piece in (piece for entry in entries for piece in entry.replace("...", "…").split("…")):
        if piece.strip():
            result.setdefault(entry_key(piece, language), " ".join(piece.split()))
    return result
