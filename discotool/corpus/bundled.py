"""Finds `resources/` and `sample_data/`: inside the package in a wheel, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

RESOURCES = _ROOT / "resources"
SAMPLE_DATA = _ROOT / "sample_data"
# It lists the pages of the manual, which lie in `docs/` beside it.
README = _ROOT / "README.md"
