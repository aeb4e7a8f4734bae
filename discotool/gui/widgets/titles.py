"""How documents and senses are named where there is little room."""

from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.senses import brief_name
from discotool.gui.widgets.basics import language_name
from discotool.project.talks.talk_views import DocumentInfo


def talk_title(title: DocumentInfo) -> str:
    return f"{title.name}  ·  {language_name(title.language)}, {title.split}"


def label_title(kind: str | None, sense: str | None) -> str:
    """Returns a type and a sense. Explicit goes without saying, where there is a sense."""
    if not sense:
        return kind or ""
    return brief_name(sense) if kind in (None, EXPLICIT) else f"{kind} · {brief_name(sense)}"
