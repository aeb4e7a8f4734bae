"""Corrects a document's text, and splits the corrected sentence into words again."""

from sqlalchemy import select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.segmentation import cut_words, looks_tokenized
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Place, token_range
from discotool.store.core import tables as t
from discotool.store.core.rows import sentences_at
from discotool.store.documents.documents import sentence_extents
from discotool.store.edits.recutting import Recut


def correct_words(recut: Recut, document_id: int, correction: Correction) -> Place:
    """Makes the correction, and returns its sentence's place. If it spans sentences, they are joined."""
    connection = recut.connection
    query = select(*t.documents.c["text", "language"]).filter_by(id=document_id)
    text, language = connection.execute(query).one()
    extents = sentence_extents(connection, [document_id])[document_id]
    first, end = token_range(correction.extent, extents)
    # A correction between two sentences belongs to the earlier.
    near = extents[first:end] or extents[max(0, first - 1) :][:1]
    sentences = sentences_at(connection, (document_id, near[0][0], near[-1][1]))
    words = [word for sentence in sentences for word in sentence.tokens]
    first, end = token_range(correction.extent, words)
    around = (*words[first:end], correction.extent)
    growth = len(correction.new) - len(correction.old)
    stretch = min(around)[0], max(last for _, last in around) + growth
    new = cut_words(correction.applied_to(text), stretch, language, tokenized=looks_tokenized(text))
    tokens = (*words[:first], *new, *((a + growth, b + growth) for a, b in words[end:]))
    if not tokens:
        raise DiscotoolError("A correction cannot remove a whole sentence. Discard it in Pairs instead.")
    recut.correct(document_id, correction)
    start, end = correction.piece((near[0][0], near[-1][1]))
    place = document_id, min(start, tokens[0][0]), max(end, tokens[-1][1])
    recut.replace_sentences(place, [Sentence(tokens[0][0], tokens[-1][1], tokens)])
    return place
