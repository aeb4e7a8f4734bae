"""What the demo says in each workspace."""

from typing import NamedTuple

from discotool.gui.actions.menus.window import WORKSPACES
from discotool.project.training.retraining import MINIMUM_SENTENCES


class Hint(NamedTuple):
    # With actions in braces for their keys.
    text: str
    followed_by: tuple[str, ...] = ()


_PAIRS = (
    Hint(
        "The models read each sentence and its translation, outline the connectives, link them and suggest "
        "a sense. If all that you see is right, {accept_pair} accepts it and goes to the next pair.",
        ("accept_pair",),
    ),
    Hint(
        "The likeliest senses are on the right: {sense_1}, {sense_2} or {sense_3} picks one, and {reject} "
        "rejects the connective. A faint one with a question mark is only saved if you press {take}.",
        ("sense_1", "sense_2", "sense_3", "find_sense", "reject", "take"),
    ),
    Hint(
        "If a connective was missed, select it with the arrow keys and press {add}. Try it on any word.",
        ("add", "colon"),
    ),
    Hint("There is no Save: every change is stored at once, and {undo} takes it back. Try that.", ("undo",)),
    Hint(
        "You need not read it all. Press “When can I stop?” on the left, and set a target. The riskiest "
        "pairs then come first, and the panel there says when the corpus is good enough.",
        ("goal",),
    ),
    Hint(
        f"Review {MINIMUM_SENTENCES} pairs; the button at the top right counts them. "
        "Then {retrain} retrains the models on your decisions, in seconds.",
        ("retrain",),
    ),
    Hint(
        "{show_talk} shows the whole talk, with arguments and implicit relations. {export} exports your "
        "corpus, {import} brings in your own text, and {palette} finds any command.",
        ("export", "import"),
    ),
)
_TALK = (
    Hint(
        "Here you annotate whole relations. In the margin, a letter is a relation or a suggestion, and a "
        "circle is a gap where an implicit relation may hold. {talk.next_open} goes to the next one.",
        ("talk.next_open", "talk.next_suggestion", "talk.next_gap", "talk.next_unfinished"),
    ),
    Hint(
        "Arg1 is amber and Arg2 is blue. If they and the sense are right, {talk.accept} accepts the relation "
        "and goes on. A digit picks another sense, and {talk.reject} rejects the suggestion.",
        ("talk.accept", "talk.reject"),
    ),
    Hint(
        "If an argument is wrong, {talk.next_arguments} shows the next-best guess. "
        "Or select the right words, and press {talk.arg1} for Arg1 or {talk.arg2} for Arg2.",
        ("talk.next_arguments", "talk.arg1", "talk.arg2"),
    ),
    Hint(
        "{talk.reviewed} marks the talk as reviewed up to the selection. The models learn only from "
        "reviewed sentences. {talk.other_side} goes over to the translation.",
        ("talk.reviewed",),
    ),
)
_OTHERS = {
    "groups": "Suggestions with the same words and sense stand together here, so that you can check many at "
    "once. Untick the wrong ones, and accept the rest.",
    "search": "Find words or annotated connectives in the whole corpus, and change all hits at once. "
    "Try typing “because”.",
    "models": "Each language begins with a starter model. Every retraining adds a version here, "
    "and you can go back to an earlier one.",
    "statistics": "These counts follow your annotations. Accept a few pairs in Pairs ({show_pairs}) "
    "to fill the tables.",
    "adjudicate": "Where two annotators disagree, you choose the gold annotation here. "
    "The demo has one annotator, so there is nothing to decide yet.",
    "documents": "These are the texts of the project: one talk in three languages. "
    "{import} brings in your own.",
    "lexicon": "Every connective is listed with the senses and translations that you gave it. "
    "You can give one a default sense, or stop it from being suggested.",
}
HINTS: dict[str, tuple[Hint, ...]] = {
    **dict.fromkeys(WORKSPACES, ()),
    **{workspace: (Hint(text),) for workspace, text in _OTHERS.items()},
    "pairs": _PAIRS,
    "talk": _TALK,
}
