"""Build discourse corpora: models propose, curators decide. See docs/command-line.md."""

from discotool.corpus.errors import DiscotoolError
from discotool.project.api import Project, score, tag

__all__ = ["DiscotoolError", "Project", "score", "tag"]
