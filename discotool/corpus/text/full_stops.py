"""Whether a full stop ends a sentence, or belongs to an abbreviation or an ordinal."""

import regex
import sentencex

from discotool.corpus.text.spelling import composed

# These languages write “19th” as “19.”, and names as “II. Mehmet”.
_DOTTED_ORDINALS = frozenset("az bs cs da de et fi hr hu is lv nb nn no pl sk sl sr tr".split())  # noqa: SIM905
_ORDINAL = regex.compile(r"(?r)(?<![\w.,:%])(?:\d{1,3}|[IVX]{1,5})\Z")
_ITEM_NUMBER = regex.compile(r"\s*\d{1,2}")
_LAST_WORD = regex.compile(r"(?r)[\w'’]*\Z")
# Abbreviations that sentencex lacks, and that come before the words that they belong to.
_LEADING = {
    "en": regex.compile(r"Ms|Mx|vs|cf|viz"),
    "tr": regex.compile(
        r"[Bb]kz|[Kk]rş|[Öö]rn|Sn|Hz|Av|Doç|Yrd|Öğr|Arş|Uzm|Op|Müh|Alb|Bnb|Yzb|Org|Korg|Tümg|Tuğg"
        r"|Mah|Cad|Sok|Apt|Ltd|[Çç]ev|s|sf"
    ),
}
# sentencex ignores case, and takes “me” for Maine, “mich” for Michigan and “sen” for a senator.
_WHOLE_WORDS = {
    "en": regex.compile(r"[a-z'’]{2,}|No|O[kK]|Mm"),
    "de": regex.compile(r"mich|mag"),
    "tr": regex.compile(r"\p{Ll}+"),
}
# sentencex never ends a sentence between two of these, so they are removed before it is asked.
_QUOTES_AND_BRACKETS = regex.compile(r"""["\p{Pi}\p{Pf}\p{Ps}\p{Pe}`]|(?<!\w)'|--""")


def ends_sentence(before: str, word: str, language: str) -> bool:
    """Whether a full stop that comes after the text `before`, and before `word`, ends a sentence."""
    before, word = composed(before), composed(word)
    last = _LAST_WORD.search(before)[0]
    if _ITEM_NUMBER.fullmatch(before) or (language in _DOTTED_ORDINALS and _ORDINAL.search(before)):
        return False
    is_initial = len(last) == 1 and last.isupper() and language != "en"
    if is_initial or (language in _LEADING and _LEADING[language].fullmatch(last)):
        return False
    if not last or (
        word[0].isupper() and language in _WHOLE_WORDS and _WHOLE_WORDS[language].fullmatch(last)
    ):
        return True
    before = " ".join(_QUOTES_AND_BRACKETS.sub(" ", before + ".").split())
    found = sentencex.get_sentence_boundaries(language, f"{before} {word[0].upper()}{word[1:]}")
    return any(len(before) <= boundary["end_index"] <= len(before) + 1 for boundary in found)
