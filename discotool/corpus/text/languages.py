"""Language tags: BCP 47 inside, ISO 639-3 accepted."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from enum import IntEnum
from functools import cache

import langcodes

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.scripts import script_of


@cache
def language_tag(code: str) -> str:
    """Returns the standard tag for a code, such as `tr` for `tur` or `TR`."""
    if not langcodes.tag_is_valid(code.strip()):
        raise DiscotoolError(
            f"“{code}” is not a language code. Use a BCP 47 tag or an ISO 639-3 code, such as tr or tur."
        )
    return langcodes.standardize_tag(code.strip(), macro=True)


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
    OTHER_REGION = 2
    GOOD = 3
    EXACT = 4


@cache
def variety_fit(wanted: str, offered: str) -> Fit:
    """Returns how well `offered`, which may be spelled in any way or be no tag at all, suits `wanted`."""
    asked, found = _parsed(wanted), _parsed(offered)
    if asked is None or found is None or asked.language != found.language:
        return Fit.NONE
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
            return langcodes.Language.get(spelling).prefer_macrolanguage()
    return None


def pick_language(code: str, present: Collection[str]) -> str:
    """Returns the language in `present` that `code` names. For example, `zh` finds `zh-CN`."""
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
    """Returns the two-letter tag for a code or an English name, as in talk.tr.srt or Russian/, or None."""
    return _by_name().get(name.lower())


@cache
def _by_name() -> dict[str, str]:
    from babel import Locale

    known = {tag: name for tag, name in Locale("en").languages.items() if len(tag) == 2}
    return {
        alias.lower(): tag for tag, name in known.items() for alias in (tag, three_letter_code(tag), name)
    }
