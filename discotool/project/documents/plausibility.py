"""Stops an import whose text is plainly not what it was said to be."""

import re
from collections.abc import Sequence

from discotool.corpus.errors import Doubtful
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.segmentation import cut_text, cut_words

_SAMPLE, _FEWEST_WORDS = 3000, 25
# In log odds for each byte. Unrelated languages lie over 1.3 apart, and close ones under 0.8.
_PLAINLY = 1.0
_FEWEST_SENTENCES = 6
_ANY_LETTER = re.compile(r"[^\W\d_]")


def require_language(name: str, text: str, language: str) -> None:
    # From the middle, since a transcript may begin with English credits.
    middle = max(0, (len(text) - _SAMPLE) // 2)
    sample = text[middle : middle + _SAMPLE]
    words = {sample[start:end].lower() for start, end in cut_words(sample, (0, len(sample)), language)}
    if sum(map(str.isalpha, words)) < _FEWEST_WORDS:
        return
    import py3langid

    scores = dict(py3langid.rank(sample))
    best, own = max(scores, key=scores.__getitem__), scores.get(base_language(language))
    if own is not None and scores[best] - own > _PLAINLY * len(sample.encode()):
        raise Doubtful(f"{name} reads as {best}, not as {language}. Check the language, and the encoding.")


def require_sentences(names: Sequence[str], sides: Sequence[Sequence[str]], languages: Sequence[str]) -> None:
    """Two texts with equally many paragraphs match line for line, and still are no pairs of sentences."""
    for lines, language in zip(sides, languages, strict=True):
        sizes = [len(cut_text(line, language)) for line in lines if _ANY_LETTER.search(line)]
        if sum(sizes) < max(_FEWEST_SENTENCES, 2 * len(sizes)):
            return
    raise Doubtful(
        f"The lines of {names[0]} and {names[1]} are paragraphs of several sentences, and each would become "
        "one row. Have their sentences aligned (--align-sentences)."
    )
