"""Corrects a talk's sentence breaks, word breaks and typos."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.talks.talk import Talk
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.shortening import shortened
from discotool.corpus.text.spans import Piece, Span, span_text, split_tokens, token_range
from discotool.project.file.opening import ProjectFile
from discotool.store.edits.correcting import correct_words
from discotool.store.edits.recutting import Recut


class Mended(NamedTuple):
    # None if nothing changed.
    changes: Changes | None
    # What the annotator should know, such as the spans that a correction touched.
    notes: list[str]


def toggle_sentence_break(project: ProjectFile, talk: Talk, offset: int) -> Mended:
    """Starts a sentence at `offset`, or joins one that starts there to the one before."""
    index = talk.outline.sentence_index(offset)
    sentence = talk.outline.sentences[index]
    if offset > sentence.start:
        tokens = split_tokens(sentence.tokens, [((offset, offset),)])
        first = token_range((offset, offset + 1), tokens)[0]
        return _replace(project, talk, [sentence], [tokens[:first], tokens[first:]], "Split the sentence")
    if not index:
        raise DiscotoolError("This is the first sentence, so there is none to join it to.")
    before = talk.outline.sentences[index - 1]
    return _replace(
        project, talk, [before, sentence], [before.tokens + sentence.tokens], "Join two sentences"
    )


def make_word(project: ProjectFile, talk: Talk, piece: Piece) -> Mended:
    """Makes `piece` one word, cutting it out of a longer one or joining several."""
    sentence = _sentence_around(talk, piece)
    if piece in sentence.tokens:
        raise DiscotoolError(
            "The selection is one word already. Select several words to join them, or part of a word to "
            "split it off."
        )
    tokens = split_tokens(sentence.tokens, [(piece,)])
    first, end = token_range(piece, tokens)
    name = f"Make “{talk.text[slice(*piece)]}” one word"
    return _replace(project, talk, [sentence], [(*tokens[:first], piece, *tokens[end:])], name)


def touched_spans(talk: Talk, piece: Piece) -> Iterator[str]:
    """Describes each annotated span that a correction of `piece` would affect."""
    correction = Correction(piece[0], talk.text[slice(*piece)], "")
    for item in talk.relations:
        for role, span in item.relation.spans.items():
            if correction.touches(span):
                shown = shortened(span_text(span, talk.text), 32)
                yield f"{role.label} of the {item.relation.type or 'untyped'} relation: {shown}"


def correct(project: ProjectFile, talk: Talk, piece: Piece, new: str) -> Mended:
    """Replaces the text at `piece` with `new`, and moves every span, link and timing to match."""
    sentence = _sentence_around(talk, piece)
    touched = [f"Touched: {span}" for span in touched_spans(talk, piece)]
    if not new.strip() and piece[1] < sentence.end and talk.text[piece[0] - 1 : piece[0]].strip() == "":
        # When a word is deleted, delete the space after it too.
        piece = piece[0], piece[1] + (talk.text[piece[1]] == " ")
    correction = Correction(piece[0], talk.text[slice(*piece)], " ".join(new.split()))
    if correction.old == correction.new:
        return Mended(None, [])
    with project.store.gesture() as connection:
        recut = Recut(connection, project.store.annotator)
        place = correct_words(recut, talk.id, correction)
        changes = recut.record(f"Correct “{correction.old}” to “{correction.new}”", [place])
    return Mended(changes, [*touched, *_lost_parses([sentence])])


def _sentence_around(talk: Talk, piece: Piece) -> Sentence:
    sentence = talk.outline.sentences[talk.outline.sentence_index(piece[0])]
    if not sentence.start <= piece[0] < piece[1] <= sentence.end:
        raise DiscotoolError("Select text within one sentence.")
    return sentence


def _sentence(tokens: Span) -> Sentence:
    return Sentence(tokens[0][0], tokens[-1][1], tokens)


def _replace(
    project: ProjectFile, talk: Talk, old: Sequence[Sentence], new: Sequence[Span], name: str
) -> Mended:
    place = talk.id, old[0].start, old[-1].end
    with project.store.gesture() as connection:
        recut = Recut(connection, project.store.annotator)
        recut.replace_sentences(place, [_sentence(tokens) for tokens in new if tokens])
        changes = recut.record(name, [place])
    return Mended(changes, _lost_parses(old))


def _lost_parses(sentences: Sequence[Sentence]) -> list[str]:
    if any(sentence.lines for sentence in sentences):
        return ["The parse and comments imported with this sentence no longer fit, and will not be exported."]
    return []
