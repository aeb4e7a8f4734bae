"""The choice between curating both sides of each pair and curating one language alone."""

from dataclasses import replace

from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.text.languages import pick_language
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.pairs import checking
from discotool.store.pairs import audits, curated

# What the command line and the API take in the place of a language.
BOTH = "both"


def curated_language(project: ProjectFile) -> str | None:
    """Returns the language that Enter decides, or None if it decides both sides."""
    with project.store.read() as connection:
        return curated.curated_language(connection)


def choose(project: ProjectFile, code: str | None) -> None:
    """Makes Enter decide only that language, or with None or `BOTH` both sides."""
    language = None if code is None or code.lower() == BOTH else pick_language(code, languages(project))
    with project.store.write() as connection:
        curated.set_curated_language(connection, language)


def as_chosen(project: ProjectFile, wanted: QueueFilter) -> QueueFilter:
    """Returns the filter as the queue applies it, under the curator's choice."""
    return replace(wanted, curated_language=curated_language(project))


def language_of_list(project: ProjectFile, name: str) -> str | None:
    """Returns the language that a build or an audit in the queue is about. Other lists have none."""
    if checking.is_build(name):
        return next((word for word in name.split()[1:] if word in languages(project)), None)
    with project.store.read() as connection:
        return audits.languages_by_list(connection).get(name)
