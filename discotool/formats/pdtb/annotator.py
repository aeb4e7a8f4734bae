"""What the PDTB Annotator 4.10 needs in order to save records unchanged, and what it erases even then."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter

from discotool.corpus.relations.relation import DEFAULT_FEATURES, IMPLICIT, SENSELESS, SIGNALLED, Role
from discotool.corpus.relations.senses import Scheme, default_scheme
from discotool.formats.pdtb import pdtb_options as options
from discotool.formats.pdtb import pdtb_records as records
from discotool.formats.pdtb.spellings import Spellings, annotator_senses

# All that matters of a record: its values, and which of these spans it has.
_VALUES = itemgetter(0, *records.SENSES, *records.FEATURES, *records.INSERTED)
_SPANS = itemgetter(*(records.SPANS[role] for role in (Role.SIGNAL, Role.SUP1, Role.SUP2)))


class Usage:
    """Collects what the records of an export use, spelled as they are in its files."""

    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme
        # The values, by the block of Options.cfg that must list them.
        self._values: dict[str, set[str]] = defaultdict(set)
        self._inserted: set[str] = set()
        # By kind, the number of records that lose something when the Annotator saves them.
        self.erased: Counter[str] = Counter()
        # What each kind of record loses. A corpus has few kinds.
        self._losses: dict[tuple[object, ...], list[str]] = {}

    def add(self, fields: Sequence[str]) -> None:
        kind = _VALUES(fields), *map(bool, _SPANS(fields))
        if kind not in self._losses:
            self._add_values(fields)
            self._losses[kind] = list(_erased(fields))
        if self._losses[kind] and not records.is_rejected(fields):
            self.erased.update(self._losses[kind])

    def _add_values(self, fields: Sequence[str]) -> None:
        self._values[options.SENSES].update(filter(str.strip, (fields[index] for index in records.SENSES)))
        for block, index in zip(options.FEATURE_BLOCKS, records.FEATURES, strict=True):
            self._values[block].add(fields[index])
        if fields[0] == IMPLICIT:
            self._inserted.update(fields[index].strip() for index in records.INSERTED)

    @property
    def unknown_senses(self) -> list[str]:
        """The senses that the Annotator keeps only with our Options.cfg, since its own list lacks them."""
        return sorted(self._values[options.SENSES] - annotator_senses() - set(self.unlistable_senses))

    @property
    def unlistable_senses(self) -> list[str]:
        return sorted(
            sense for sense in self._values[options.SENSES] if not options.can_list(options.SENSES, sense)
        )

    def options_file(self, present: bytes) -> bytes:
        """Returns an Options.cfg for the records.

        One that is `present` in the folder is only added to, since other files there may depend on it.
        """
        offered = list(map(Spellings(self._scheme).write, self._scheme.definitions))
        used = {block: sorted(values) for block, values in self._values.items()}
        senses = used.get(options.SENSES, [])
        if not options.is_options_file(present):
            connectives = [*self._scheme.connectives, *sorted(self._inserted)]
            return options.written(
                used | {options.SENSES: offered + senses, options.CONNECTIVES: connectives}
            )
        # Somebody's own list does not get unused senses, unless a scheme was chosen for the project.
        if self._scheme == default_scheme():
            return options.extended(present, used)
        chosen = {options.SENSES: offered + senses, options.CONNECTIVES: list(self._scheme.connectives)}
        return options.extended(present, used | chosen)


def _erased(fields: Sequence[str]) -> Iterator[str]:
    """Yields the kinds of content that stand in fields which the Annotator disables, and so saves empty."""
    kind = fields[0].strip()
    first, second = (fields[index].strip() for index in records.INSERTED)
    senses = [fields[index].strip() for index in records.SENSES]
    kept = 2
    if kind in SENSELESS:
        kept = 0
    elif kind == IMPLICIT and not first:
        kept = 1
    elif kind == IMPLICIT and second:
        kept = 4
    # It also erases the second sense of a pair whose first is empty.
    if any(senses[kept:]) or any(senses[index] and not senses[index - 1] for index in (1, 3)):
        yield "senses"
    if (first or second) and not (kind == IMPLICIT and first):
        yield "inserted"
    has_supplement = any(fields[records.SPANS[role]] for role in (Role.SUP1, Role.SUP2))
    has_features = any(
        fields[index] not in ("", default)
        for index, default in zip(records.FEATURES, DEFAULT_FEATURES, strict=True)
    )
    has_signal = bool(fields[records.SPANS[Role.SIGNAL]])
    if (kind in SENSELESS and (has_supplement or has_features)) or (has_signal and kind not in SIGNALLED):
        yield "others"
