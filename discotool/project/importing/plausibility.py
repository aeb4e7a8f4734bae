"""Stops an import whose text clearly does not have the language or layout that the user gave."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from discotool.corpus.errors import Doubtful, Remedy
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.languages import base_language, language_called
from discotool.corpus.text.notes import listed
from discotool.corpus.text.scripts import own_letter
from discotool.corpus.text.segmentation import cut_text, cut_words, forced_breaks
from discotool.corpus.text.spelling import composed
from discotool.project.importing.inputs import ImportRequest, Input

_SAMPLE, _FEWEST_WORDS, _FEWEST_LETTERS = 3000, 25, 20
# In log odds per byte. Unrelated languages differ by over 1.3, and close ones by under 0.8.
_PLAINLY = 1.0
_FEWEST_SENTENCES = 6
_ANY_LETTER = re.compile(r"[^\W\d_]")
# As in talk.zh-CN.srt or talk.pes_Arab.txt.
_VARIETY = re.compile(r"(?<=[a-z]{2})[-_](?:[A-Z]{2}|[A-Z][a-z]{3})\b")


def checked_documents(request: ImportRequest, inputs: Sequence[Input]) -> Iterator[tuple[int, Document]]:
    """Yields each document with the index of its input.

    If any inputs are in another language, it stops yielding and raises one error that names them all.
    """
    language = request.tags[0]
    others = {} if request.force else _named_otherwise([input_.path for input_ in inputs], language)
    other_scripts = []
    for index, input_ in enumerate(inputs):
        if input_.path in others:
            continue
        for number, document in enumerate(input_.read()):
            if not (request.force or number):
                if len(inputs) == 1:
                    require_language(document.name, document.text, language)
                elif other := _other_language(document.text, language):
                    others[input_.path] = other
                elif _has_other_script(document.text, language):
                    other_scripts.append(input_.path)
            document.split = input_.split
            if not others:
                yield index, document
    # If every file is in another script, the language may just have two, as Serbian does.
    if len(other_scripts) < len(inputs):
        others |= dict.fromkeys(other_scripts, "another script")
    if others:
        files = listed([f"{path} ({other})" for path, other in others.items()])
        raise Doubtful(
            f"These files do not seem to be in {language}: {files}. Import each language separately."
        )


def require_language(name: str, text: str, language: str) -> None:
    if other := _other_language(text, language):
        raise Doubtful(f"{name} reads as {other}, not as {language}. Check the language, and the encoding.")


def is_reversed(sides: Sequence[Sequence[str]], languages: Sequence[str]) -> bool:
    """Whether each side is clearly in the language that was given for the other side."""
    import py3langid

    left, right = (composed(" ".join(side)[:_SAMPLE]) for side in sides)
    if min(len(left.encode()), len(right.encode())) < _FEWEST_LETTERS:
        return False
    return [py3langid.classify(text)[0] for text in (right, left)] == list(map(base_language, languages))


def require_sentences(names: Sequence[str], sides: Sequence[Sequence[str]], languages: Sequence[str]) -> None:
    """Refuses two files whose lines are paragraphs. They match line for line, but are not sentence pairs."""
    for lines, language in zip(sides, languages, strict=True):
        cut = ((line, cut_text(line, language)) for line in lines if _ANY_LETTER.search(line))
        # A very long sentence counts once, even if it was cut for its length.
        sizes = [len(sentences) - forced_breaks(line, sentences, language) for line, sentences in cut]
        if sum(sizes) < max(_FEWEST_SENTENCES, 2 * len(sizes)):
            return
    raise Doubtful(
        f"The lines of {names[0]} and {names[1]} are paragraphs of several sentences, and each paragraph "
        "would become a single pair.",
        Remedy.ALIGN,
    )


def _sample(text: str) -> str:
    """Takes a sample from the middle of the text, since a transcript may begin with English credits."""
    middle = max(0, (len(text) - _SAMPLE) // 2)
    return composed(text[middle : middle + _SAMPLE])


def _other_language(text: str, language: str) -> str | None:
    sample = _sample(text)
    words = {sample[start:end].lower() for start, end in cut_words(sample, (0, len(sample)), language)}
    if sum(map(str.isalpha, words)) < _FEWEST_WORDS:
        return None
    import py3langid

    scores = dict(py3langid.rank(sample))
    best, given_score = max(scores, key=scores.__getitem__), scores.get(base_language(language))
    return (
        best
        if given_score is not None and scores[best] - given_score > _PLAINLY * len(sample.encode())
        else None
    )


def _has_other_script(text: str, language: str) -> bool:
    sample = _sample(text)
    return 10 * len(own_letter(language).findall(sample)) < len(_ANY_LETTER.findall(sample))


def _named_otherwise(paths: Sequence[Path], language: str) -> dict[Path, str]:
    """Finds files whose path names another language, such as talk.de.txt beside talk.tr.txt for Turkish."""
    if len(paths) < 2:
        return {}
    words = {path: re.split(r"[\W_]+", _VARIETY.sub("", str(path))) for path in paths}
    tags = {path: [language_called(word) for word in parts] for path, parts in words.items()}
    frames = {
        path: tuple(None if t else w for w, t in zip(words[path], tags[path], strict=True)) for path in paths
    }
    base = base_language(language)
    models = {frames[path]: tags[path] for path in sorted(paths, key=lambda path: tags[path].count(base))}
    return {
        path: tag
        for path in paths
        for tag, model in zip(tags[path], models[frames[path]], strict=True)
        if tag and model == base != tag
    }
