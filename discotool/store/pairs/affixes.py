"""The affixes of the model that last read each language. Every side is loaded with them."""

from dataclasses import asdict

from sqlalchemy import Connection

from discotool.corpus.text.affixes import Affixes
from discotool.store.core.settings import read_setting, write_setting


def affixes_key(language: str) -> str:
    return f"affixes {language}"


def set_affixes(connection: Connection, language: str, affixes: Affixes) -> None:
    if Affixes.from_json(read_setting(connection, affixes_key(language)) or {}) != affixes:
        write_setting(connection, affixes_key(language), asdict(affixes))
