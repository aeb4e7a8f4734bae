"""What a retrain learns about connectives that are a part of their word."""

from collections.abc import Iterator

from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.affixes import Marked
from discotool.corpus.text.spans import clipped, tidy, token_range
from discotool.corpus.validation.languages import habits_of
from discotool.project.training.reviewed import ReviewedDocument


def marked_pieces(document: ReviewedDocument) -> Iterator[Marked]:
    """Yields each accepted piece. Where no connective is an affix, a cut word is only a tokeniser's slip."""
    if not habits_of(document.language).has_bound_connectives:
        return
    text = document.text
    for annotated in document.annotated:
        if annotated.review.status == Status.DISCARDED:
            continue
        sentence = annotated.sentence
        signals = {relation.signal for relation in annotated.relations if relation.is_connective}
        for signal in signals:
            for start, end in tidy(clipped(signal, sentence.extent), text):
                if words := sentence.tokens[slice(*token_range((start, end), sentence.tokens))]:
                    yield Marked(text[words[0][0] : start], text[start:end], text[end : words[-1][1]])
