"""The project's sense scheme: reading it and replacing it."""

from pathlib import Path

from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import Scheme, presets
from discotool.formats.pdtb import pdtb_options
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.core.settings import load_scheme
from discotool.store.edits.schemes import save_scheme
from discotool.store.journal.journal import Journal
from discotool.store.search import counts


def project_scheme(project: ProjectFile) -> Scheme:
    with project.store.read() as connection:
        return load_scheme(connection)


def sense_named(scheme: Scheme, typed: str) -> str:
    """Finds a sense by its full name, or by an ending that only one sense has."""
    if (sense := scheme.read(typed)) in scheme.definitions:
        return sense
    fitting = [name for name in scheme.definitions if name.lower().endswith(f".{typed.strip().lower()}")]
    if len(fitting) != 1:
        choices = f" Choose from {', '.join(fitting)}." if fitting else ""
        raise DiscotoolError(f"“{typed}” does not name exactly one sense of the scheme.{choices}")
    return fitting[0]


def read_scheme(choice: str | Path) -> Scheme:
    """Returns the preset that `choice` names, or the scheme of the Options.cfg at that path."""
    for name, scheme in presets().items():
        if isinstance(choice, str) and choice.lower() == name.lower():
            return scheme
    if not LongPath(choice).is_file():
        raise DiscotoolError(f"“{choice}” is neither a file nor one of the presets {', '.join(presets())}.")
    return pdtb_options.read(LongPath(choice))


def set_scheme(project: ProjectFile, scheme: Scheme) -> Report:
    with project.store.write() as connection:
        if scheme != load_scheme(connection):
            journal = Journal(connection, project.store.annotator)
            journal.record("Change the sense scheme", save_scheme(journal, scheme))
    return describe_scheme(project)


def describe_scheme(project: ProjectFile) -> Report:
    with project.store.read() as connection:
        scheme, used = load_scheme(connection), counts.types_and_senses(connection)[1]
    warnings = [
        f"“{sense}” is not in the scheme. It stays on {counted(count, 'relation')}."
        for sense, count in used.items()
        if sense not in scheme.definitions
    ]
    figures = {"senses": list(scheme.definitions), "connective_inside": scheme.connective_inside}
    where = {None: "inside Arg2 in Chinese only", True: "inside Arg2", False: "outside both arguments"}
    summary = (
        f"The scheme has {counted(len(scheme.leaves), 'sense')}, "
        f"and puts the connective {where[scheme.connective_inside]}."
    )
    return Report(summary, figures, warnings)
