"""How a document is named in lists."""

from discotool.gui.widgets.basics import language_name
from discotool.project.talks.talk_views import DocumentInfo


def talk_title(title: DocumentInfo) -> str:
    return f"{title.name}  ·  {language_name(title.language)}, {title.split}"
