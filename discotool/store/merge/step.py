"""The one undo step of a merge, and what it has to report."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection

from discotool.corpus.team.merge_tally import Tally
from discotool.corpus.team.questions import Answers
from discotool.store.core.rows import gold_id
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
        # The ids of the documents with a change that may show in the open layer.
        self.documents: set[int] = set()
        # And of those with work in other layers, which the open one does not show.
        self._worked_on: set[int] = set()
        # By the uuid of an arriving relation that was skipped, that of the equal one which the project has.
        self.same_as: dict[str, str] = {}
        self.corrections = 0
        self.warnings: list[str] = []

    def note_work(self, document_id: int, layers: Collection[int]) -> None:
        """Notes that rows of these layers have changed in the document."""
        gold = gold_id(self.connection)
        # The gold shows the annotators' work, and its word links hold in every layer.
        if self.annotator == gold or self.annotator in layers or gold in layers:
            self.documents.add(document_id)
        else:
            self._worked_on.add(document_id)

    @property
    def changed_documents(self) -> set[int]:
        """The ids of all documents whose text or annotations have changed."""
        return self.documents | self._worked_on
