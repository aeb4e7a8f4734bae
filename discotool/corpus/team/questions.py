"""What a merge cannot decide by itself, and the user's answers."""

from collections.abc import Collection
from dataclasses import dataclass, field

TEXT, DELETION, CHANGE, RETURN = "text", "deletion", "change", "return"


@dataclass(frozen=True)
class Question:
    """Asks whether the merged file's version of something should replace this project's."""

    kind: str
    file: str
    document: str
    # Distinguishes this question from others about the document, however those are answered.
    about: object
    here: str = field(compare=False)
    there: str = field(compare=False)
    # Both sides changed it, so the merge cannot default to this project's version.
    needs_answer: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"{self.document}: here {self.here}; in {self.file} {self.there}"


class Answers:
    def __init__(self, taken: Collection[Question] | bool | None = None) -> None:
        """`taken` is True for all, False for none, and None if the user has not been asked."""
        self._taken = taken
        self.asked: dict[Question, bool] = {}

    def takes(self, question: Question) -> bool:
        taken = self._taken or False
        return self.asked.setdefault(question, taken if isinstance(taken, bool) else question in taken)

    @property
    def are_given(self) -> bool:
        return self._taken is not None
