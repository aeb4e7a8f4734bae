"""Standing rules and lexicon files. Each change is one undo step."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon.entries import Entry, Lexicon, spelled
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.senses import Scheme, short_name
from discotool.corpus.text.spelling import lower_case
from discotool.formats import dimlex
from discotool.formats.atomic_write import replacing
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.lexicon import usage
from discotool.project.reports import Report, counted
from discotool.store.edits import lexicon as edits
from discotool.store.journal.journal import Journal
from discotool.store.lexicon.entries import load_lexicon


@contextmanager
def _step(project: ProjectFile, language: str, name: str) -> Iterator[tuple[Journal, Lexicon]]:
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        yield journal, load_lexicon(connection, language)
        journal.record(name, [])


def set_rule(
    project: ProjectFile, language: str, words: str, *, never: bool = False, sense: str | None = None
) -> Report:
    """Sets the standing rule for `words`, or with neither `never` nor `sense` removes it.

    Annotations that were already made do not change.
    """
    if not (text := spelled(lower_case(words))):
        raise DiscotoolError("Give the words that the rule should apply to.")
    if never and sense:
        raise DiscotoolError("A rule cannot both forbid a connective and give it a default sense.")
    default = _sense_named(project_scheme(project), sense) if sense else None
    if never or default:
        name = f"Never propose “{text}”" if never else f"Make “{text}” {short_name(default or '')} by default"
    else:
        name = f"Lift the rule on “{text}”"
    with _step(project, language, name) as (journal, lexicon):
        entry = lexicon.entries.get(Entry(text).key, Entry(text))
        changed = edits.put(journal, language, [replace(entry, never=never, default_sense=default)])
    return Report(f"Saved: {name}" if changed else "Nothing changed.", {"changed": changed})


def read_file(project: ProjectFile, language: str, path: Path) -> Report:
    """Adds a DiMLex file's entries to the lexicon, keeping any standing rules."""
    warnings: list[str] = []
    entries = dimlex.read(path, project_scheme(project), warnings)
    with _step(project, language, f"Read the lexicon {path.name}") as (journal, lexicon):
        known = (lexicon.entries.get(entry.key, entry) for entry in entries)
        ruled = (
            replace(entry, never=old.never, default_sense=old.default_sense)
            for entry, old in zip(entries, known, strict=True)
        )
        changed = edits.put(journal, language, ruled)
    words = len({entry.word for entry in entries})
    summary = (
        f"Read {counted(words, 'connective')} in {counted(len(entries), 'spelling')} for {language}, with "
        "their word classes and senses. They will now be offered as tentative suggestions."
    )
    figures = {"entries": words, "spellings": len(entries), "changed": changed}
    return Report(summary if changed else f"The lexicon has all of {path.name} already.", figures, warnings)


def forget_files(project: ProjectFile, language: str) -> Report:
    """Removes the entries that came from files. Standing rules stay."""
    with _step(project, language, "Remove the entries from lexicon files") as (journal, lexicon):
        bare = (replace(entry, word="", category="", senses=()) for entry in lexicon.entries.values())
        changed = edits.put(journal, language, bare)
    return Report(f"Removed {counted(changed, 'spelling')} that came from files.", {"changed": changed})


def write_file(
    project: ProjectFile, language: str, path: Path, progress: Progress = silent, *, overwrite: bool = True
) -> Report:
    """Writes as DiMLex the connectives that were labelled, read from a file or given a default sense.

    Connectives that were only suggested are left out.
    """
    found = [
        connective
        for connective in usage.connectives(project, language, progress)
        if not connective.entry.never
        and (connective.labelled or connective.entry.is_from_a_file or connective.entry.default_sense)
    ]
    if not found:
        raise DiscotoolError(f"No {language} connective has been labelled yet, so there is nothing to write.")
    with replacing(path, overwrite=overwrite) as file:
        count = dimlex.write(file, found)
    return Report(
        f"Wrote {counted(count, 'connective')} to {path}.", {"entries": count, "files": [str(path)]}
    )


def _sense_named(scheme: Scheme, typed: str) -> str:
    """Finds a sense by its full name, or by an ending that only one sense has."""
    if (sense := scheme.read(typed)) in scheme.definitions:
        return sense
    fitting = [name for name in scheme.definitions if name.lower().endswith(f".{typed.strip().lower()}")]
    if len(fitting) != 1:
        choices = f" Choose from {', '.join(fitting)}." if fitting else ""
        raise DiscotoolError(f"“{typed}” does not name exactly one sense of the scheme.{choices}")
    return fitting[0]
