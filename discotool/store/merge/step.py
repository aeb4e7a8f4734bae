"""The one undo step of a merge, and what it has to report."""

from collections import Counter, defaultdict

from sqlalchemy import Connection, Table, select

from discotool.corpus.team.questions import Answers
from discotool.store.core.rows import Fields
from discotool.store.edits.recutting import Recut


class Merge(Recut):
    is_verbatim = True

    def __init__(self, connection: Connection, annotator: int, answers: Answers) -> None:
        super().__init__(connection, annotator)
        self.answers = answers
        # By annotator: relations added, changed and deleted, sentences reviewed, and what needs a word.
        self.tallies: dict[str, Counter[str]] = defaultdict(Counter)
        # Those that show something else now.
        self.documents: set[int] = set()
        # The sentences whose text was corrected, as their documents' ids.
        self.corrected: list[int] = []
        self.warnings: list[str] = []

    def rows(self, table: Table, **wanted: object) -> list[Fields]:
        query = select(table).filter_by(**wanted).order_by(table.c.id)
        return list(map(dict, self.connection.execute(query).mappings()))
