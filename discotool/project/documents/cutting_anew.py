"""Cuts stored documents into sentences and words as an import would today."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.text.documents import Document
from discotool.corpus.text.letters import letters
from discotool.corpus.text.notes import Note, condensed
from discotool.corpus.text.paragraphs import unwrapped
from discotool.corpus.text.segmentation import cut_text, cut_words, looks_tokenized
from discotool.corpus.text.spans import Place
from discotool.formats import subtitles
from discotool.project.documents.document_edits import DocumentSummary, chosen_of, describe, title_of
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.documents import document_list
from discotool.store.documents.document_edits import DocumentEdit


def cut_anew(project: ProjectFile, ids: Sequence[int]) -> Report:
    """In one step. Those on which work rests stay as they are."""
    notes, places, changed = list[str](), list[Place](), list[DocumentSummary]()
    before = after = 0
    with project.store.gesture() as connection:
        edit = DocumentEdit(connection, project.store.annotator)
        for one in chosen_of({one.id: one for one in document_list.summaries(connection)}, ids):
            old = edit.stored(one.id)
            if old.origin in ("tok", "conllu") or not edit.is_untouched(one.id):
                why = "has work on it, or is handed out"
                why = "has the words of its DISRPT file" if old.origin in ("tok", "conllu") else why
                notes.append(Note(f"{one.name} {why}, and keeps its breaks.", why, one.name))
                continue
            new = _cut(old, is_paired=bool(one.translations))
            if own := edit.cut_anew(one.id, old, new):
                places += own
                changed.append(one)
                before, after = before + len(old.sentences), after + len(new.sentences)
            if one.translations and len(new.sentences) != len(old.sentences):
                about = f"{one.name} has a translation. Pair the two again to align the new sentences."
                notes.append(Note(about, "paired", one.name))
        if changed:
            edit.record(f"Cut {title_of(changed)} anew", places)
    summary = (
        f"Cut {title_of(changed)} anew: {counted(after, 'sentence')}, from {before:,}." if changed else ""
    )
    return Report(summary or "Nothing changed.", describe(project, ids).figures, condensed(notes))


def _cut(old: Document, *, is_paired: bool) -> Document:
    if old.origin == "subtitles" and letters((new := subtitles.rejoined(old)).text) == letters(old.text):
        return new
    words = [word for one in old.sentences for word in one.words(old.text)]
    # Spaces alone part its words if it was imported so.
    tokenized = looks_tokenized(old.text) or (words == old.text.split() and not all(map(str.isalnum, words)))
    lines = [line.strip() for line in old.text.split("\n") if line.strip()]
    if is_paired and lines == [old.text[slice(*one.extent)] for one in old.sentences]:
        # Its lines are the pairs that it came with.
        cut = (cut_words(old.text, one.extent, old.language, tokenized=tokenized) for one in old.sentences)
        return replace(
            old, sentences=[replace(one, tokens=own) for one, own in zip(old.sentences, cut, strict=True)]
        )
    # A PDTB file counts offsets in its own text.
    text = old.text if tokenized or old.origin == "pdtb" else unwrapped(old.text)
    return replace(old, text=text, sentences=cut_text(text, old.language, tokenized=tokenized))
