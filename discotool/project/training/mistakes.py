"""Where the model in use goes wrong on reviewed sentences: by connective, and from sense to sense."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.figures import Scope
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import Ranking, at_level, is_right
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spans import Span, overlaps
from discotool.corpus.training.examples import Example, Prediction
from discotool.models.jobs import Dataset, Examine
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import active_model, current_encoder, spoken_name
from discotool.project.reports import counted
from discotool.project.runners import Priority, Runner
from discotool.project.training.reviewed import reviewed_sentences
from discotool.store.core.rows import Place
from discotool.store.lexicon.entries import load_lexicon
from discotool.store.pairs import queue
from discotool.store.pairs.loading import pairs_at

FOUND = "Found"
MISSED = "Missed"
OTHER_SPAN = "Other span"
INVENTED = "Invented"
OTHER_SENSE = "Other sense"
OUTCOMES = (FOUND, MISSED, OTHER_SPAN, INVENTED, OTHER_SENSE)
_PICKS = "The model's cases"

# A row and a column, and the sentence of each case there.
CaseCells = dict[tuple[str, str], list[Place]]


@dataclass
class Mistakes:
    about: str
    # Gives the name that a connective is counted under.
    name_of: Callable[[str], str] = str
    by_connective: CaseCells = field(default_factory=lambda: defaultdict(list))
    # The curators' sense and the model's, at level 2.
    confusion: CaseCells = field(default_factory=lambda: defaultdict(list))

    def add(
        self, place: Place, example: Example, found: Sequence[Prediction], senses: Sequence[Ranking]
    ) -> None:
        def name(ranges: Span) -> str:
            joint = "" if base_language(example.language) == "zh" else " "
            return self.name_of("…".join(joint.join(example.words[slice(*piece)]) for piece in ranges))

        for label, ranking in zip(example.labels, senses, strict=True):
            near = [prediction.ranges for prediction in found if overlaps(prediction.ranges, label.ranges)]
            exact = set(label.ranges) <= {piece for ranges in near for piece in ranges}
            self.by_connective[name(label.ranges), FOUND if exact else OTHER_SPAN if near else MISSED].append(
                place
            )
            if label.senses:
                right, chosen = is_right(ranking[0][0], label.senses), at_level(ranking[0][0], 2)
                self.confusion[chosen if right else at_level(label.senses[0], 2), chosen].append(place)
                if not right:
                    self.by_connective[name(label.ranges), OTHER_SENSE].append(place)
        for prediction in found:
            if example.looks_for(prediction.type) and not any(
                overlaps(prediction.ranges, label.ranges) for label in example.labels
            ):
                self.by_connective[name(prediction.ranges), INVENTED].append(place)


def mistakes(
    project: ProjectFile,
    runner: Runner,
    language: str,
    progress: Progress = silent,
    *,
    prefer: str | None = None,
) -> Mistakes:
    """Checks the model on the reviewed sentences that it has not learned from, or on all if none is new."""
    sentences = list(reviewed_sentences(project, language, (Status.REVIEWED,), prefer, progress))
    if not sentences:
        raise DiscotoolError(f"No {language} sentence is reviewed yet, so there is nothing to check against.")
    model = active_model(project, language, current_encoder(project))
    answers = runner.run(
        Examine(model, Dataset([sentence.example for sentence in sentences])), Priority.RETRAIN, progress
    )
    new = [n for n, seen in enumerate(answers.seen) if not seen]
    checked = new or range(len(sentences))
    learned = "has not learned from" if new else "has learned from, which flatters it"
    scope = Scope(
        cases=sum(len(sentences[n].example.labels) for n in checked),
        unit="connective",
        sentences=f"{counted(len(checked), 'reviewed sentence')} that it {learned}",
    )
    with project.store.read() as connection:
        lexicon = load_lexicon(connection, language)
    result = Mistakes(f"Checked {spoken_name(model.name)} on {scope}.", lexicon.namer(()))
    for n in checked:
        result.add(sentences[n].place, sentences[n].example, answers.predictions[n], answers.senses[n])
    return result


def send_to_queue(project: ProjectFile, places: Sequence[Place]) -> QueueFilter:
    """Picks the pairs at these places for the queue, and returns the filter that shows them."""
    with project.store.write() as connection:
        queue.set_picks(connection, _PICKS, pairs_at(connection, places))
    return QueueFilter(picked=_PICKS)
