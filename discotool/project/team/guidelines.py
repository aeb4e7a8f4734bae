"""Reading and writing the guidelines. Each change is one undo step."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import short_name
from discotool.corpus.team.guidelines import Example, Guidelines, excerpt
from discotool.project.file.annotators import is_hand_out
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report
from discotool.store.core.rows import sentences_at
from discotool.store.documents.document_list import titles
from discotool.store.documents.documents import texts
from discotool.store.edits.guidelines import pin, set_text, unpin
from discotool.store.journal.journal import Journal
from discotool.store.team import guidelines


def project_guidelines(project: ProjectFile) -> Guidelines:
    with project.store.read() as connection:
        return guidelines.load_guidelines(connection)


def change(project: ProjectFile, written: Mapping[str, str], unpinned: Sequence[int] = ()) -> None:
    """Sets the guideline of each sense in `written`, and removes the examples whose ids are in `unpinned`."""
    with _step(project) as journal:
        for sense, text in written.items():
            set_text(journal, sense, text.strip())
        unpin(journal, list(unpinned))
        journal.record("Change the guidelines", [])


def toggle_pin(project: ProjectFile, document_id: int, relation: Relation) -> str:
    """Pins the relation as an example of its first sense, or unpins it. Returns the undo step's name."""
    if not relation.senses:
        raise DiscotoolError("Only an accepted relation with a sense can be an example.")
    pieces = *relation.signal, *relation.arg1, *relation.arg2
    reach = min(pieces)[0], max(end for _, end in pieces)
    with _step(project) as journal:
        connection, sense = journal.connection, relation.senses[0]
        extents = [reach, *(one.extent for one in sentences_at(connection, (document_id, *reach)))]
        start, end = min(extents)[0], max(end for _, end in extents)
        title = next(one for one in titles(connection) if one.id == document_id)
        text = texts(connection, [document_id])[document_id][start:end]
        new = Example(sense, title.language, text, excerpt(relation, (start, end)), title.name)
        pinned = guidelines.load_guidelines(connection).pinned
        if same := [one.id for one in pinned if one.id and _is_alike(one, new)]:
            unpin(journal, same)
        else:
            pin(journal, new, document_id)
        name = f"{'Unpin the example from' if same else 'Pin an example to'} {short_name(sense)}"
        journal.record(name, [])
    return name


def report(project: ProjectFile, sense: str | None = None, text: str | None = None) -> Report:
    """Reports the guidelines for `sense`, or for every sense that has any.

    `text` sets the guideline first.
    """
    scheme = project_scheme(project)
    if sense is not None and (sense := scheme.read(sense)) not in scheme.definitions:
        raise DiscotoolError(
            f"“{sense}” is not a sense of the scheme. Give its whole name, such as {scheme.leaves[0]}."
        )
    if text is not None:
        if sense is None:
            raise DiscotoolError("Name the sense that the text is about.")
        change(project, {sense: text})
    found = project_guidelines(project)
    said = {*found.texts, *(one.sense for one in found.pinned)}
    senses = [sense] if sense else [one for one in scheme.definitions if one in said]
    figures = {
        one: {"text": found.texts.get(one, ""), "examples": [example.text for example in found.examples(one)]}
        for one in senses
    }
    lines = [
        line
        for one in senses
        for line in (
            one,
            f"  {scheme.definitions[one]} {found.texts.get(one, '')}".rstrip(),
            *(f"  - {' '.join(e.text.split())}" for e in found.examples(one)),
        )
    ]
    return Report("\n".join(lines) or "The team has no guidelines yet.", {"guidelines": figures})


def _is_alike(first: Example, second: Example) -> bool:
    return (first.sense, first.text, first.relation.place) == (
        second.sense,
        second.text,
        second.relation.place,
    )


@contextmanager
def _step(project: ProjectFile) -> Iterator[Journal]:
    if is_hand_out(project):
        raise DiscotoolError(
            "The guidelines can only be changed in the team lead's project. To suggest a change, leave a "
            "note on a relation."
        )
    with project.store.gesture() as connection:
        yield Journal(connection, project.store.annotator)
