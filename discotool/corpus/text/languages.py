"""Language tags: BCP 47 inside, ISO 639-3 accepted."""

import re
import tomllib
from collections.abc import Collection, Iterable
from contextlib import suppress
from enum import IntEnum
from functools import cache
from pathlib import PurePath

import langcodes

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.scripts import script_of

_CODES = tomllib.loads((RESOURCES / "languages" / "codes.toml").read_text(encoding="utf-8"))
# A language with its script, its region or both, as in iw-IL, pes_Arab or es-419.
_CODE = re.compile(r"[a-z]{2,3}(?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?", re.IGNORECASE)
_WITH_SCRIPT = re.compile(r"(?<![^\W_])([a-z]{2,3})[-_]([A-Z][a-z]{3})(?![^\W_])")
# mBART's region for a language that has no single one, as in en_XX.
_NO_REGION = "-XX"


@cache
def language_tag(code: str) -> str:
    """Returns the standard tag for a code, such as `tr` for `tur` or `TR`, and `fa` for `pes_Arab`."""
    if not langcodes.tag_is_valid(code.strip()):
        raise DiscotoolError(
            f"“{code}” is not a language code. Use a BCP 47 tag or an ISO 639-3 code, such as tr or tur."
        )
    return _standard(code.strip())


def _standard(code: str) -> str:
    tag = langcodes.standardize_tag(code, macro=True).removesuffix(_NO_REGION)
    return _CODES["replaced"].get(tag.lower(), tag)


def tag_of_code(text: str) -> str | None:
    """Returns the standard tag if the text is nothing but a language's code, and None otherwise."""
    is_code = _CODE.fullmatch(text) or text.lower().replace("_", "-") in _CODES["replaced"]
    return _standard(text) if is_code and langcodes.tag_is_valid(text) else None


def base_language(tag: str) -> str:
    return tag.split("-")[0]


def three_letter_code(tag: str) -> str:
    base = base_language(tag)
    return langcodes.Language.get(base).to_alpha3() if len(base) == 2 else base


class Fit(IntEnum):
    """How well the language tag in a file suits the one that was asked for."""

    # Another language or another script.
    NONE = 0
    # As `zh` for `zh-Hant`: it names no script, and usually stands for the other one.
    UNSAID_SCRIPT = 1
    # Also a language that files often name in its place, as `no` for `nb`.
    OTHER_REGION = 2
    GOOD = 3
    EXACT = 4


@cache
def variety_fit(wanted: str, offered: str) -> Fit:
    """Returns how well `offered`, which may be spelled in any way or be no tag at all, suits `wanted`."""
    asked, found = _parsed(wanted), _parsed(offered)
    if asked is None or found is None:
        return Fit.NONE
    if asked.language != found.language:
        is_near = any({asked.language, found.language} == set(near) for near in _CODES["near"].items())
        return Fit.OTHER_REGION if is_near else Fit.NONE
    if asked == found:
        return Fit.EXACT
    if not (asked.script or asked.territory):
        return Fit.GOOD
    if script_of(str(asked)) != script_of(str(found)):
        return Fit.NONE if found.script or found.territory else Fit.UNSAID_SCRIPT
    if asked.territory and found.territory and asked.territory != found.territory:
        return Fit.OTHER_REGION
    return Fit.GOOD


def closest_varieties(wanted: str, offered: Collection[str]) -> list[str]:
    """Returns the tags that suit `wanted` best, such as `zh-TW` but not `zh-CN` for `zh-Hant`."""
    fits = {tag: variety_fit(wanted, tag) for tag in offered}
    return [tag for tag, fit in fits.items() if fit == max(fits.values()) > Fit.NONE]


def several_varieties(where: str, wanted: str, offered: Iterable[str]) -> DiscotoolError:
    tags = list(offered)
    return DiscotoolError(
        f"{where}: {' and '.join(tags)} could each be {wanted}. Give one of them as the language."
    )


def _parsed(tag: str) -> langcodes.Language | None:
    for spelling in (tag, base_language(tag.replace("_", "-"))):
        with suppress(ValueError):
            return langcodes.Language.get(_standard(spelling))
    return None


def pick_language(code: str, present: Collection[str]) -> str:
    """Returns the language in `present` that `code` names. For example, `zh` finds `zh-CN`."""
    if code in present:
        return code
    tag = language_tag(code)
    if tag in present:
        return tag
    near = closest_varieties(tag, present)
    if len(near) == 1:
        return near[0]
    held = ", ".join(sorted(present)) or "no text yet"
    raise DiscotoolError(f"The project has no text in “{tag}”. It holds: {held}.")


def language_names(tag: str, readers: Iterable[str] = ()) -> set[str]:
    """Returns the language's name in English, in the language itself, and in the languages of `readers`."""
    from babel import Locale, UnknownLocaleError

    names = set()
    for reader in ("en", tag, *readers):
        with suppress(UnknownLocaleError, KeyError):
            names.add(Locale(base_language(reader)).languages[base_language(tag)])
    return names


def language_called(name: str) -> str | None:
    """Returns the language that a code or an English name stands for, as in talk.iw.srt or Russian/, or None.

    Only languages that have a two-letter code count, since most words of three letters are some code.
    """
    name = name.lower()
    if name in _by_name():
        return _by_name()[name]
    if not name.isalpha() or name in _CODES["not_in_names"] or not (tag := tag_of_code(name)):
        return None
    return base_language(tag) if base_language(tag) in _by_name().values() else None


def language_in_name(path: PurePath, usual: Collection[str]) -> str | None:
    """Guesses a file's language from the last code in its name or its folder's.

    Any language counts where only a code would stand, as in talk.iw.srt or heb_Hebr.txt. The `usual` ones
    count as any word, as in tur.pdtb.tedm_dev.tok or tr/dev.
    """
    name = "/".join(path.parts[-2:])
    codes = {part.lower() for part in path.name.split(".")[1:]}
    codes.update(found[1] for found in _WITH_SCRIPT.finditer(name) if tag_of_code(found[0]))
    for word in reversed(re.split(r"[\W_]+", name.lower())):
        language = language_called(word) if len(word) <= 3 else None
        if language and (language in usual or word in codes):
            return language
    return None


@cache
def _by_name() -> dict[str, str]:
    from babel import Locale

    names = Locale("en").languages.items()
    return {name.lower(): base_language(_standard(tag)) for tag, name in names if len(tag) == 2}
