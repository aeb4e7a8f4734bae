"""Asks the model which reviewed labels it doubts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discotool.corpus.progress import Progress
from discotool.corpus.relations.reviews import Status
from discotool.corpus.talks.talk import Talk
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import char_span
from discotool.corpus.training.examples import Example, by_sentence, sentence_labels
from discotool.corpus.validation.doubts import doubt_at, is_worth_a_look
from discotool.corpus.validation.problems import Problem
from discotool.models.jobs import Doubt
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import active_model, current_encoder
from discotool.project.runners import Priority, Runner


class _Reviewed(NamedTuple):
    talk: Talk
    sentence: Sentence
    example: Example


def model_doubts(
    project: ProjectFile, runner: Runner, talks: Sequence[Talk], progress: Progress
) -> list[Problem]:
    annotators.require_sighted(project)
    found = []
    for language in sorted({talk.language for talk in talks}):
        sentences = [reviewed for talk in talks if talk.language == language for reviewed in _reviewed(talk)]
        if not sentences:
            continue
        model = active_model(project, language, current_encoder(project))
        job = Doubt(model, [reviewed.example for reviewed in sentences])
        for doubt, (index, ranges, note) in runner.run(job, Priority.RETRAIN, progress):
            talk, sentence, _ = sentences[index]
            problem = doubt_at(talk, char_span(ranges, sentence.tokens), f"The model thinks: {note}", doubt)
            if is_worth_a_look(problem):
                found.append(problem)
    return found


def _reviewed(talk: Talk) -> Iterator[_Reviewed]:
    """Bulk-accepted sentences are left out, since their labels are the model's own. So are disputed ones."""
    sentences = talk.outline.sentences
    labelled = by_sentence(sentences, (item.relation for item in talk.relations))
    disputed = by_sentence(sentences, (item.relation for item in talk.disputes))
    for index, (sentence, review) in enumerate(zip(sentences, talk.sentence_reviews, strict=True)):
        if review.status == Status.REVIEWED and not disputed[index]:
            labels = sentence_labels(talk.text, sentence, labelled[index])
            yield _Reviewed(
                talk, sentence, Example(sentence.words(talk.text), talk.language, labels, review.covers)
            )
