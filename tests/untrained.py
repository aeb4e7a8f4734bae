"""A runner for tests of what is done around a retrain."""

from discotool.corpus.training.drift import Drift
from discotool.models.jobs import Inspect, Retrain, Retrained
from discotool.project.models.encoders import ENCODERS

HEADS = ENCODERS["labse"].starter.read_bytes()


class Untrained:
    """Every retrain gives the starter heads, and the outcome that the test wants. `script` reads pairs."""

    def __init__(self, *objections, script=None):
        self.objections, self.script = list(objections), script
        # The sentences of each retrain.
        self.taught = []

    def run(self, job, priority, progress=None):
        if isinstance(job, Inspect):
            return "labse"
        if not isinstance(job, Retrain):
            return self.script.run(job, priority)
        splits = job.training_splits
        self.taught.append({example.words for example in (splits.train + splits.decided).examples})
        return HEADS, Retrained(
            objections=self.objections,
            trained_on=len(self.taught[-1]),
            compared_on=0,
            comparison="none",
            before={},
            after={},
            project_drift=Drift(),
            shipped_drift=Drift(),
        )

    def start(self):
        pass

    def close(self):
        pass
