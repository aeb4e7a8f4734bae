"""The one undo step of a merge, and what it has to report."""

from collections import defaultdict

from sqlalchemy import Connection

from discotool.corpus.team.merge_tally import Tally
from discotool.corpus.team.questions import Answers
from discotool.store.edits.recutting import Recut
from discotool.store.journal.past_states import PastStates


class Merge:
    def __init__(self, connection: Connection, annotator: int, answers: Answers) -> None:
        self.connection = connection
        # Whose layer is open in this project.
        self.annotator = annotator
        self.answers = answers
        self.journal = Recut(connection, annotator, verbatim=True)
        self.past_states = PastStates(connection)
        # By the annotator's name.
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        # The ids of the documents whose text or annotations have changed.
        self.documents: set[int] = set()
        # By the uuid of an arriving relation that was skipped, that of the equal one which the project has.
        self.same_as: dict[str, str] = {}
        self.corrections = 0
        self.warnings: list[str] = []
