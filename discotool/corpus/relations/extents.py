"""Guesses how far a signal's two arguments reach, from punctuation, word order and the sense."""

import re
from collections.abc import Sequence

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece, is_punctuation, token_range
from discotool.corpus.text.spelling import lower_case

# The extents of Arg1 and Arg2.
Arguments = tuple[Piece, Piece]

# The senses of subordinators, whose clause is Arg2 even where it comes first.
_SUBORDINATE = (
    *("Synchronous", "Succession", "Arg2-as-cond", "Condition+SpeechAct", "Arg2-as-negCond"),
    *("Arg1-as-denier", "Arg2-as-manner", "Arg2-as-goal", "Arg2-as-negGoal", "Arg1-as-subst", "Reason"),
)
# In Chinese these senses open a clause that depends on the next one, wherever it is in the sentence.
_LEANING_FORWARD = _SUBORDINATE[:7]
_HEAD_FINAL = ("tr", "az", "ja", "ko")
_HEAD_INITIAL_WORDS = ("çünkü", "zira")
# In those languages these connectives open a clause, and the others close one.
_OPENING_WORDS = (
    *_HEAD_INITIAL_WORDS,
    "ve",
    "ama",
    "fakat",
    "ancak",
    "veya",
    "ya",
    "yoksa",
    "eğer",
    "yani",
)
_CHINESE_POSTPOSITIONS = ("时", "时候", "后", "前", "的话", "以来")
# It is limited in length, since a text may never close a quotation.
_QUOTATION = re.compile(
    r'\s*(“[^“”]{1,600}”|"[^"]{1,600}"|„[^„“”]{1,600}[“”]|«[^«»]{1,600}»|「[^「」]{1,600}」|『[^『』]{1,600}』)'
)
# These connectives stand inside their clause, unlike a conjunction, which starts it.
_ADVERBS = (
    *("also", "then", "therefore", "however", "still", "thus", "instead", "later", "though", "too"),
    *("也", "却", "还", "又", "则", "其实", "甚至", "de", "da", "ise"),
)


def guessed_extents(relation: Relation, outline: Outline) -> Arguments:
    """Returns Arg1 and Arg2 by the first rule that applies. They may include punctuation and the signal.

    The relation must have a signal, and the text a statement. Arg1 is (0, 0) if nothing comes before Arg2.
    """
    signal = _Signal(relation, outline)
    return (
        _around_a_mark(signal)
        or _before_a_postposition(signal)
        or _around_a_correlative(signal)
        or _before_a_final_subordinator(signal)
        or _in_a_fronted_clause(signal)
        or _in_the_usual_order(signal)
    )


def offered_extents(relation: Relation, outline: Outline, learned: Sequence[Arguments]) -> list[Arguments]:
    """Returns the model's `learned` arguments and then the rules' guess.

    A colon or a dash keeps only those that touch it on both sides, and a quotation after it comes first.
    """
    by_rule = guessed_extents(relation, outline)
    start, end = relation.signal[0]
    if not is_punctuation(outline.text[start:end]):
        return [*learned, by_rule]

    def touch_the_mark(arguments: Arguments) -> bool:
        arg1, arg2 = arguments
        between = min(arg1[1], arg2[0]), max(arg1[1], arg2[0])
        is_on_its_sides = arg1[0] < start and arg2[1] > end
        return is_on_its_sides and is_punctuation(outline.text[min(between[0], start) : max(between[1], end)])

    offered = [*filter(touch_the_mark, learned), by_rule]
    if quotation := _QUOTATION.match(outline.text, end):
        offered.insert(0, (offered[0][0], quotation.span(1)))
    return offered


def clause_edge(connective: Piece, outline: Outline) -> int | None:
    """Returns the offset at which a connective opens or closes its clause, or None for an adverb."""
    word = lower_case(outline.text[slice(*connective)], outline.language)
    language = base_language(outline.language)
    if word in _ADVERBS:
        return None
    if language in _HEAD_FINAL:
        closes = word.partition(" ")[0] not in _OPENING_WORDS
    else:
        closes = (
            language == "zh" and word.endswith(_CHINESE_POSTPOSITIONS) and not word.startswith(("然", "同"))
        )
    return connective[1] if closes else connective[0]


def leading_up_to(offset: int, outline: Outline) -> Piece:
    """Returns the sentence up to `offset`, or the previous sentence if `offset` is at the start."""
    return _leading_up_to(offset, _statement_index(offset, outline), outline)


class _Signal:
    """Where a signal stands in its sentence and its clause."""

    def __init__(self, relation: Relation, outline: Outline) -> None:
        self.outline = outline
        self.first_piece = relation.signal[0]
        self.last_piece = relation.signal[-1]
        self.start = self.first_piece[0]
        self.end = self.last_piece[1]
        self.is_in_pieces = self.first_piece != self.last_piece
        self.word = lower_case(outline.text[slice(*self.first_piece)], outline.language)
        self.sense = relation.senses[0] if relation.senses else ""
        self.is_subordinating = self.sense.endswith(_SUBORDINATE)
        self.language = base_language(outline.language)
        self.is_chinese = self.language == "zh"
        self.sentence_index = _statement_index(self.start, outline)
        self.sentence_start, self.sentence_end = outline.statements[self.sentence_index]
        self.first_clause = (outline.clauses_in(self.first_piece) or (self.first_piece,))[0]
        self.last_clause = (outline.clauses_in(self.last_piece) or (self.last_piece,))[-1]
        self.clause_start = self.first_clause[0]
        self.clause_end = self.last_clause[1]
        # In its clause.
        self.words_before = len(outline.words_in((self.clause_start, self.start)))

    def text_before(self, offset: int) -> Piece:
        return _leading_up_to(offset, self.sentence_index, self.outline)


def _around_a_mark(signal: _Signal) -> Arguments | None:
    """A colon or a dash stands between its arguments."""
    if not is_punctuation(signal.word):
        return None
    arg2_start = max(signal.first_piece[1], signal.sentence_start)
    return signal.text_before(signal.start), (arg2_start, signal.sentence_end)


def _before_a_postposition(signal: _Signal) -> Arguments | None:
    """A Chinese signal such as 的时候 or 之后 ends Arg2, perhaps with a particle after it. Arg1 follows."""
    ends_clause = signal.clause_start < signal.last_piece[0] and signal.clause_end - signal.end < 3
    if not (signal.is_chinese and ends_clause and signal.clause_end < signal.sentence_end):
        return None
    arg2_start = signal.start if signal.is_in_pieces else signal.clause_start
    return (signal.clause_end, signal.sentence_end), (arg2_start, signal.end)


def _around_a_correlative(signal: _Signal) -> Arguments | None:
    """A correlative, such as 因为…所以 or either…or, has a piece in each argument."""
    if not signal.is_in_pieces:
        return None
    in_one_clause = signal.first_clause == signal.last_clause
    middle = signal.last_piece[0] if in_one_clause else signal.last_clause[0]
    earlier = signal.clause_start, middle
    later = middle, max(signal.sentence_end, signal.end)
    if signal.is_subordinating and not signal.sense.endswith("Reason"):
        return later, earlier
    return earlier, later


def _before_a_final_subordinator(signal: _Signal) -> Arguments | None:
    """In languages such as Turkish, a subordinator ends Arg2, and Arg1 follows."""
    is_final = signal.language in _HEAD_FINAL and signal.word not in _HEAD_INITIAL_WORDS
    is_between_clauses = signal.words_before and signal.end < signal.sentence_end
    if not (is_final and signal.is_subordinating and is_between_clauses):
        return None
    return (signal.end, signal.sentence_end), (signal.clause_start, signal.end)


def _in_a_fronted_clause(signal: _Signal) -> Arguments | None:
    """A subordinate clause that comes first is Arg2, and the rest of the sentence is Arg1."""
    if not (signal.is_subordinating and signal.clause_end < signal.sentence_end):
        return None
    in_first_clause = signal.clause_start <= signal.sentence_start
    if signal.is_chinese:
        is_fronted = in_first_clause or signal.sense.endswith(_LEANING_FORWARD)
        arg2_start = signal.start
    else:
        is_fronted = in_first_clause and signal.words_before < 2
        arg2_start = signal.clause_start
    if not is_fronted:
        return None
    return (signal.clause_end, signal.sentence_end), (arg2_start, signal.clause_end)


def _in_the_usual_order(signal: _Signal) -> Arguments:
    """Arg2 runs to the end of the sentence, and Arg1 leads up to it: in Chinese, only by one clause."""
    is_inside_clause = signal.word in _ADVERBS or (signal.is_chinese and signal.words_before < 2)
    arg2_start = signal.clause_start if is_inside_clause else signal.start
    arg1 = signal.text_before(arg2_start)
    in_same_sentence = arg1[0] >= signal.sentence_start
    if signal.is_chinese and in_same_sentence and (clauses := signal.outline.clauses_in(arg1)):
        arg1 = clauses[-1][0], arg1[1]
    return arg1, (arg2_start, signal.sentence_end)


def _statement_index(offset: int, outline: Outline) -> int:
    return min(token_range((offset, offset + 1), outline.statements)[0], len(outline.statements) - 1)


def _leading_up_to(offset: int, index: int, outline: Outline) -> Piece:
    so_far = outline.content((outline.statements[index][0], offset))
    return so_far or (outline.statements[index - 1] if index else (0, 0))
