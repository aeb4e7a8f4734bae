"""Reading and writing the guidelines. Each change is one undo step."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from discotool.corpus.changes import Changes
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


def toggle_pin(project: ProjectFile, document_id: int, relation: Relation) -> Changes | None:
    """Pins the relation as an example of its first sense, or unpins it."""
    if not relation.senses:
        raise DiscotoolError("Only an accepted relation with a sense can be an example.")
    sense = relation.senses[0]
    with _step(project) as journal:
        new = _example(journal, document_id, relation)
        pinned = guidelines.load_guidelines(journal.connection).pinned
        if same := [example.id for example in pinned if example.id and _is_alike(example, new)]:
            unpin(journal, same)
            name = f"Unpin the example from {short_name(sense)}"
        else:
            pin(journal, new, document_id)
            name = f"Pin an example to {short_name(sense)}"
        return journal.record(name, [])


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
    senses = [sense] if sense else [name for name in scheme.definitions if name in found.described]
    figures = {}
    lines = []
    for name in senses:
        guideline = found.texts.get(name, "")
        examples = [example.text for example in found.examples(name)]
        figures[name] = {"text": guideline, "examples": examples}
        lines += [name, f"  {scheme.definitions[name]} {guideline}".rstrip()]
        lines += [f"  - {' '.join(example.split())}" for example in examples]
    return Report("\n".join(lines) or "The team has no guidelines yet.", {"guidelines": figures})


def _example(journal: Journal, document_id: int, relation: Relation) -> Example:
    """Returns the relation as an example of its first sense, with the whole sentences that it lies in."""
    connection = journal.connection
    pieces = *relation.signal, *relation.arg1, *relation.arg2
    start = min(start for start, _ in pieces)
    end = max(end for _, end in pieces)
    for sentence in sentences_at(connection, (document_id, start, end)):
        start = min(start, sentence.start)
        end = max(end, sentence.end)
    title = next(title for title in titles(connection) if title.id == document_id)
    return Example(
        sense=relation.senses[0],
        language=title.language,
        text=texts(connection, [document_id])[document_id][start:end],
        relation=excerpt(relation, (start, end)),
        source=title.name,
    )


def _is_alike(first: Example, second: Example) -> bool:
    is_same_passage = first.text == second.text and first.relation.place == second.relation.place
    return is_same_passage and first.sense == second.sense


@contextmanager
def _step(project: ProjectFile) -> Iterator[Journal]:
    if is_hand_out(project):
        raise DiscotoolError(
            "The guidelines can only be changed in the team lead's project. To suggest a change, leave a "
            "note on a relation."
        )
    with project.store.gesture() as connection:
        yield Journal(connection, project.store.annotator)
