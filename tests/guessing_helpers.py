"""A runner whose guesses at arguments no rule would make, for the tests of exports."""

from helpers import Script

from discotool.corpus.relations.passages import ArgumentGuess
from discotool.models.jobs import Answers, Examine, Relate


class Guesses(Script):
    """Takes the `reach` words before a connective for Arg1, and the two after it for Arg2.

    It has learned from the sentences that have a word in `learned`.
    """

    def __init__(self, *arguments, reach=1, learned=(), **options):
        super().__init__(*arguments, **options)
        self.reach = reach
        self.learned = set(learned)
        self.asked = 0

    def run(self, job, priority, progress=None):
        if isinstance(job, Examine):
            seen = [not self.learned.isdisjoint(example.words) for example in job.dataset.examples]
            return Answers(predictions=[], senses=[], relations=[], seen=seen)
        if isinstance(job, Relate):
            self.asked += len(job.passages)
            return [self._guess(passage) for passage in job.passages]
        return super().run(job, priority, progress)

    def _guess(self, passage):
        if not passage.signal:
            return None
        start, end = passage.signal[0]
        arguments = (max(0, start - self.reach), start), (end, min(end + 2, len(passage.words)))
        return ArgumentGuess((arguments,) if start else ())
