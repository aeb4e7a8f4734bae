"""Han characters differ by region, and Qt's own fallback may pick Japanese shapes for Chinese."""

from functools import cache

from PySide6.QtCore import QLocale
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo

# For Linux, macOS and Windows.
_FAMILIES = {
    QLocale.Script.SimplifiedHanScript: ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei"),
    QLocale.Script.TraditionalHanScript: ("Noto Sans CJK TC", "PingFang TC", "Microsoft JhengHei"),
    QLocale.Script.JapaneseScript: ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic"),
    QLocale.Script.KoreanScript: ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
}


def for_language(font: QFont, language: str) -> QFont:
    result = QFont(font)
    if family := _family(language):
        # Not as a fallback: Qt shares those between all fonts of one family and size.
        result.setFamilies([family])
    return result


def for_lists(font: QFont) -> QFont:
    """Where the language is not known: the user's own if it has Han characters, else Chinese."""
    result = QFont(font)
    if family := _family(QLocale.system().bcp47Name()) or _family("zh"):
        # Qt would pass over an alias such as "Sans Serif", and set Latin text in the fallback too.
        result.setFamilies([QFontInfo(font).family(), family])
    return result


@cache
def _family(language: str) -> str | None:
    return next(filter(QFontDatabase.hasFamily, _FAMILIES.get(QLocale(language).script(), ())), None)
