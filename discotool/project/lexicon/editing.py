"""Standing rules, variants and lexicon files. Each change is one undo step."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon import joining
from discotool.corpus.lexicon.entries import Entry
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.senses import short_name
from discotool.corpus.text.variants import spelled
from discotool.formats.atomic_write import replacing
from discotool.formats.dimlex import reading, writing
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme, sense_named
from discotool.project.lexicon import usage
from discotool.project.reports import Report, counted
from discotool.store.edits import lexicon as edits
from discotool.store.journal.journal import Journal
from discotool.store.lexicon.entries import load_lexicon


def set_rule(
    project: ProjectFile, language: str, words: str, *, never: bool = False, sense: str | None = None
) -> Report:
    """Sets the standing rule for `words` and its variants, or with neither `never` nor `sense` removes it.

    Annotations that were already made do not change.
    """
    if not spelled(words):
        raise DiscotoolError("Give the words that the rule should apply to.")
    if never and sense:
        raise DiscotoolError("A rule cannot both forbid a connective and give it a default sense.")
    default = sense_named(project_scheme(project), sense) if sense else None
    with _editing(project) as journal:
        lexicon = load_lexicon(journal.connection, language)
        head = replace(lexicon.head(words), never=never, default_sense=default)
        text = lexicon.name(words)
        if never:
            name = f"Never propose “{text}”"
        elif default:
            name = f"Make “{text}” {short_name(default)} by default"
        else:
            name = f"Lift the rule on “{text}”"
        changed = _step(journal, language, name, joining.ruled(lexicon, head))
    warnings = []
    if changed and (typed := lexicon.entry(words)).key != head.key:
        warnings.append(
            f"“{typed.text}” is a variant of “{text}”, so this holds for all the variants. "
            "To give one a rule of its own, part it first."
        )
    return _saved(name, changed, warnings)


def join(project: ProjectFile, language: str, variant: str, connective: str) -> Report:
    """Makes `variant`, with its own variants, a spelling of `connective`. The text does not change."""
    if not (spelled(variant) and spelled(connective)):
        raise DiscotoolError("Give a variant, and the connective to join it to.")
    with _editing(project) as journal:
        lexicon = load_lexicon(journal.connection, language)
        leaving, head = lexicon.head(variant), lexicon.head(connective)
        name = f"Join “{leaving.text}” to “{head.text}”"
        changed = _step(journal, language, name, joining.joined(lexicon, variant, connective))
    warnings = []
    if leaving.rule != head.rule:
        holding = head if head.has_rule else leaving
        warnings.append(f"The rule of “{holding.text}” ({usage.rule_text(holding)}) holds for both.")
    return _saved(name, changed, warnings)


def part(project: ProjectFile, language: str, variant: str) -> Report:
    """Makes `variant` a connective in its own right, with the rule that it had."""
    if not spelled(variant):
        raise DiscotoolError("Give the variant to part from its connective.")
    with _editing(project) as journal:
        lexicon = load_lexicon(journal.connection, language)
        name = f"Part “{lexicon.entry(variant).text}” from “{lexicon.name(variant)}”"
        changed = _step(journal, language, name, joining.parted(lexicon, variant))
    return _saved(name, changed, [])


def read_file(project: ProjectFile, language: str, path: Path) -> Report:
    """Adds a DiMLex file's entries to the lexicon. The curator's rules, joins and partings stay."""
    file = reading.read(path, project_scheme(project), language)
    with _editing(project) as journal:
        before = load_lexicon(journal.connection, language)
        read = []
        for entry in file.spellings:
            known = before.entry(entry.text)
            read.append(replace(entry.with_rule_of(known), variant_of=known.variant_of))
        name = f"Read the lexicon {path.name}"
        changed = _step(journal, language, name, joining.keeping_rules(before, read))
        lexicon = load_lexicon(journal.connection, language)
    warnings = list(file.warnings)
    for entry in read:
        if head := joining.kept_apart(lexicon, entry):
            warnings.append(f"“{entry.text}” stays apart from “{head.text}”, since their rules differ.")
    outcome = (
        "Connectives from files are proposed tentatively." if changed else "The lexicon had it all already."
    )
    figures = {
        "entries": file.connectives,
        "spellings": len(file.spellings),
        "with_senses": file.with_senses,
        "left_out": file.left_out,
        "changed": changed,
    }
    return Report(" ".join([*_what_was_read(file, language), outcome]), figures, warnings)


def _what_was_read(file: reading.LexiconFile, language: str) -> Iterator[str]:
    with_senses = f"{file.with_senses:,}" if file.with_senses else "none"
    yield (
        f"Read {counted(file.connectives, 'connective')} in {counted(len(file.spellings), 'spelling')} "
        f"for {language}, {with_senses} with senses."
    )
    if without := file.connectives - file.with_senses - file.with_unknown_senses:
        yield f"The file gives no sense for {without:,}."
    if file.with_unknown_senses:
        yield f"The scheme lacks all the senses of {file.with_unknown_senses:,}."
    others = []
    if repeated := file.entries - file.left_out - file.connectives:
        others.append(f"{repeated:,} repeated another")
    if file.left_out:
        others.append(f"{file.left_out:,} had no spelling that could be read")
    if others:
        yield f"Of the file's {file.entries:,} entries, {', and '.join(others)}."


def forget_files(project: ProjectFile, language: str) -> Report:
    """Removes the entries that came from files. Standing rules stay."""
    with _editing(project) as journal:
        lexicon = load_lexicon(journal.connection, language)
        read = [entry for entry in lexicon.entries.values() if entry.is_from_a_file]
        bare = [replace(entry, word="", category="", senses=()) for entry in read]
        name = "Remove the entries from lexicon files"
        _step(journal, language, name, joining.keeping_rules(lexicon, bare))
    return Report(f"Removed {counted(len(read), 'spelling')} that came from files.", {"changed": len(read)})


def write_file(
    project: ProjectFile, language: str, path: Path, progress: Progress = silent, *, overwrite: bool = True
) -> Report:
    """Writes as DiMLex the connectives that were labelled, read, joined, parted or given a default sense.

    Connectives that were only suggested are left out.
    """
    with project.store.read() as connection:
        lexicon = load_lexicon(connection, language)
    found = [
        connective
        for connective in usage.connectives(project, language, progress)
        if not connective.entry.never and (connective.labelled or lexicon.stored_spellings(connective.entry))
    ]
    spelt = [connective for connective in found if connective.entry.text]
    if not spelt:
        raise DiscotoolError(f"No {language} connective has been labelled yet, so there is nothing to write.")
    with replacing(path, overwrite=overwrite) as file:
        writing.write(file, spelt, lexicon)
    warnings = []
    if len(spelt) < len(found):
        warnings.append("A connective that is only dots was left out, since dots stand for a gap in DiMLex.")
    figures = {"entries": len(spelt), "files": [str(path)]}
    return Report(f"Wrote {counted(len(spelt), 'connective')} to {path}.", figures, warnings)


@contextmanager
def _editing(project: ProjectFile) -> Iterator[Journal]:
    with project.store.gesture() as connection:
        yield Journal(connection, project.store.annotator)


def _step(journal: Journal, language: str, name: str, entries: Iterable[Entry]) -> int:
    """Stores the entries as one undo step, and returns how many were different."""
    changed = edits.put(journal, language, entries)
    journal.record(name, [])
    return changed


def _saved(name: str, changed: int, warnings: list[str]) -> Report:
    return Report(f"Saved: {name}" if changed else "Nothing changed.", {"changed": changed}, warnings)
