"""What a merge did to one annotator's work."""

from dataclasses import dataclass, field


@dataclass(kw_only=True)
class Tally:
    # Relations.
    added: int = 0
    changed: int = 0
    deleted: int = 0
    # Sentences.
    reviewed: int = 0
    # Counterparts that they confirmed.
    linked: int = 0
    # Relations of which two copies of a file had different versions, which were both kept.
    kept_twice: int = 0
    # Relations that one copy deleted and another changed, so that they stay.
    spared: int = 0
    # Adjudicated cases in which the annotator has come to differ from the gold.
    overruled: int = 0
    # Adjudicated cases that a checker has opened again.
    challenged: int = 0
    # Edits of word links that were left out, since their sentences are not paired in this project.
    unpaired: int = 0
    # Documents that they have finished, and those that a later hand-out gives them to annotate.
    finished: int = 0
    handed: int = 0
    # The names of the models that came with that hand-out.
    models: list[str] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        """The counts that every report shows, by their keys in JSON."""
        return {
            "added": self.added,
            "changed": self.changed,
            "deleted": self.deleted,
            "reviewed": self.reviewed,
        }
