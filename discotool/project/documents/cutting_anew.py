"""Segments stored documents into sentences and words again, as a new import would."""

from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.relations.documents import Document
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
from discotool.store.edits.document_edits import DocumentEdit


def cut_anew(project: ProjectFile, ids: Sequence[int]) -> Report:
    """Re-segments the documents in one undo step. Skips those that have work on them or came as words."""
    notes: list[str] = []
    places: list[Place] = []
    changed: list[DocumentSummary] = []
    before = after = 0
    with project.store.gesture() as connection:
        edit = DocumentEdit(connection, project.store.annotator)
        for document in chosen_of(
            {document.id: document for document in document_list.summaries(connection)}, ids
        ):
            old = edit.stored(document.id)
            if old.origin in ("tok", "conllu") or not edit.is_untouched(document.id):
                why = "has work on it, or is handed out"
                why = "has the words of its imported file" if old.origin in ("tok", "conllu") else why
                notes.append(Note(f"{document.name} {why}, and keeps its breaks.", why, document.name))
                continue
            new = _cut(old, is_paired=bool(document.translations))
            if recut := edit.cut_anew(document.id, old, new):
                places += recut
                changed.append(document)
                before, after = before + len(old.sentences), after + len(new.sentences)
            if document.translations and len(new.sentences) != len(old.sentences):
                about = (
                    f"{document.name} now has different sentences. Pair it with its translation again to "
                    "align them."
                )
                notes.append(Note(about, "paired", document.name))
        if changed:
            edit.record(f"Cut {title_of(changed)} anew", places)
    summary = (
        f"Cut {title_of(changed)} anew: {counted(after, 'sentence')}, from {before:,}." if changed else ""
    )
    return Report(summary or "Nothing changed.", describe(project, ids).figures, condensed(notes))


def _cut(old: Document, *, is_paired: bool) -> Document:
    if old.origin == "subtitles" and letters((new := subtitles.rejoined(old)).text) == letters(old.text):
        return new
    words = [word for sentence in old.sentences for word in sentence.words(old.text)]
    # If the stored words are just the space-separated ones, the text was imported as tokenized.
    tokenized = looks_tokenized(old.text) or (words == old.text.split() and not all(map(str.isalnum, words)))
    lines = [line.strip() for line in old.text.split("\n") if line.strip()]
    if is_paired and lines == [old.text[slice(*sentence.extent)] for sentence in old.sentences]:
        # Each line is one side of an imported pair, so the sentence breaks must stay.
        cut = (
            cut_words(old.text, sentence.extent, old.language, tokenized=tokenized)
            for sentence in old.sentences
        )
        return replace(
            old,
            sentences=[
                replace(sentence, tokens=tokens) for sentence, tokens in zip(old.sentences, cut, strict=True)
            ],
        )
    # A PDTB file's offsets refer to its exact text, so that text must not be unwrapped.
    text = old.text if tokenized or old.origin == "pdtb" else unwrapped(old.text)
    return replace(old, text=text, sentences=cut_text(text, old.language, tokenized=tokenized))
