import pytest

from discotool.corpus.disk import names


@pytest.fixture
def as_on_windows(monkeypatch):
    """The rules that discotool follows only on Windows."""
    monkeypatch.setattr(names, "IS_WINDOWS", True)
