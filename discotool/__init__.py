"""Build discourse corpora: models suggest connectives and senses, and annotators accept or correct them.

Start with `Project`, which opens a project file and has a method for most commands of the command line. `tag`
and `score` work on files, without a project. Failures that a user can fix raise `DiscotoolError`. See
docs/api.md.
"""

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.version import VERSION
from discotool.project.api import Project, score, tag

__all__ = ["DiscotoolError", "Project", "score", "tag"]
__version__ = VERSION
