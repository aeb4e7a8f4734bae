"""Unlabelled text. A retrain rehearses its old answers on one part, and is checked for drift on another."""

import random
from functools import cache

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.segmentation import whole_sentence
from discotool.corpus.text.sentences import Words
from discotool.models.jobs import Unlabelled
from discotool.project.file.opening import ProjectFile
from discotool.project.training.leaks import Tested
from discotool.store.documents import documents

_FOLDER = RESOURCES / "rehearsal"
# In sentences: how many are rehearsed, how many the change is measured on, and how many follow each other.
_REHEARSED, _MEASURED, _RUN = 120, 280, 8
_LONGEST, _MOST_DOCUMENTS = 80, 30

Runs = list[tuple[Words, ...]]


def rehearsal_languages() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.txt"))


@cache
def rehearsal_text(language: str) -> Runs:
    """Returns the passages that ship for a language, if any."""
    path = _FOLDER / f"{base_language(language)}.txt"
    passages = path.read_text(encoding="utf-8").strip().split("\n\n") if path.is_file() else []
    return [tuple(_words(line, language) for line in passage.split("\n")) for passage in passages]


def unlabelled(project: ProjectFile, language: str, tested: Tested) -> Unlabelled:
    """Returns the project's unreviewed text, filled up with the shipped sample if there is too little."""
    unreviewed, shipped = _unreviewed(project, language, tested), rehearsal_text(language)
    # The project's own text is shared out first, a third to be rehearsed.
    rehearsed = _first([*unreviewed[2::3], *shipped[::2]], _REHEARSED) or _first(
        rehearsal_text("en"), _REHEARSED
    )
    left = [run for run in unreviewed if run not in rehearsed]
    measured = _first([*left, *(run for run in shipped if run not in rehearsed)], _MEASURED)
    return Unlabelled(
        rehearsed=rehearsed,
        from_project=[words for run in measured if run in left for words in run],
        shipped=[words for run in measured if run not in left for words in run],
    )


def _unreviewed(project: ProjectFile, language: str, tested: Tested) -> Runs:
    with project.store.read() as connection:
        ids = documents.with_unseen_sentences(connection, language)
    draws, runs = random.Random(0), Runs()
    ids = draws.sample(ids, min(len(ids), _MOST_DOCUMENTS))
    for id_ in ids:
        with project.store.read() as connection:
            text, sentences = documents.unseen_sentences(connection, id_)
        words = (sentence.words(text) for sentence in sentences)
        kept = [sentence for sentence in words if len(sentence) <= _LONGEST and sentence not in tested]
        runs += [tuple(kept[at : at + _RUN]) for at in range(0, len(kept), _RUN)]
    draws.shuffle(runs)
    return _first(runs, _REHEARSED + _MEASURED)


def _first(runs: Runs, sentences: int) -> Runs:
    taken: Runs = []
    for run in runs:
        if sentences > 0:
            taken.append(run)
            sentences -= len(run)
    return taken


def _words(line: str, language: str) -> Words:
    sentence = whole_sentence(line, (0, len(line)), language)
    return sentence.words(line) if sentence else ()
