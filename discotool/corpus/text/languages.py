"""Language tags: BCP 47 inside, ISO 639-3 accepted."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache

import langcodes

from discotool.corpus.errors import DiscotoolError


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


def pick_language(code: str, present: Collection[str]) -> str:
    """Returns the language in `present` that `code` names. For example, `zh` finds `zh-CN`."""
    tag = language_tag(code)
    if tag in present:
        return tag
    near = [other for other in present if base_language(other) == base_language(tag)]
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
