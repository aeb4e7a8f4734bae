"""Training examples from sentences that nobody has read, in which single words were accepted or rejected."""

import random
from collections import Counter
from collections.abc import Collection

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import token_range
from discotool.corpus.training.drift import word_key
from discotool.corpus.training.examples import Example, by_sentence, sentence_labels
from discotool.models.jobs import Dataset
from discotool.project.file.opening import ProjectFile
from discotool.project.training.reviewed import ReviewedDocument
from discotool.store.training import decided_words

# In sentences. One key can decide thousands, which would slow the retrain and drown the reviewed ones.
_MOST_FOR_A_WORD, _MOST = 30, 400


def of_document(project: ProjectFile, document: ReviewedDocument, whole: Collection[Status]) -> Dataset:
    """Leaves out the sentences with the statuses `whole`, which are learnt whole."""
    with project.store.read() as connection:
        decided = decided_words.in_document(connection, document.heading.id)
    sentences = [annotated.sentence for annotated in document.annotated]
    rejections = by_sentence(sentences, (Relation(None, span) for span in sorted(decided.rejected)))
    examples = []
    for annotated, rejected in zip(document.annotated, rejections, strict=True):
        if annotated.review.status in (*whole, Status.DISCARDED):
            continue
        sentence = annotated.sentence
        accepted = (relation for relation in annotated.relations if relation.signal in decided.accepted)
        labels = sentence_labels(document.text, sentence, accepted)
        known = {piece for label in labels for piece in label.ranges}
        known.update(token_range(relation.signal[0], sentence.tokens) for relation in rejected)
        if words := tuple(sorted((first, end) for first, end in known if first < end)):
            examples.append(Example(sentence.words(document.text), document.language, labels, known=words))
    return Dataset(examples)


def sample(dataset: Dataset) -> Dataset:
    """Draws at random, so that each word is still accepted and rejected in the same proportion."""
    taken = Counter[str]()
    kept = []
    for example in random.Random(0).sample(dataset.examples, len(dataset.examples)):
        keys = {word_key(example.words, piece) for piece in example.known or ()}
        rank = min(taken[key] for key in keys)
        if rank < _MOST_FOR_A_WORD:
            taken.update(keys)
            kept.append((rank, example))
    # The commonest words are the first to give way.
    kept.sort(key=lambda ranked: ranked[0])
    return Dataset([example for _, example in kept[:_MOST]])
