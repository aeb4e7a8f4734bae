"""The rows that need review, as the window would show them."""

from dataclasses import replace
from typing import Any

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.pairs.matches import pair_flags
from discotool.corpus.pairs.pair import LACKING_ARGUMENTS, Mark, Order, Pair, QueueFilter, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.origins import COLON, DISPUTE, IMPORT, LEXICON, PROJECTION
from discotool.corpus.relations.reviews import Status
from discotool.corpus.relations.senses import short_name
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import curated, goals
from discotool.project.pairs.browsing import DisputeReader
from discotool.project.reports import Report, counted
from discotool.store.pairs import risks

ORDERS = ("document", "riskiest")
_ORIGINS = {PROJECTION: "projection", IMPORT: "import", COLON: "rule", LEXICON: "rule", DISPUTE: "dispute"}
_BATCH = 200


def report(
    project: ProjectFile,
    order: str = "document",
    progress: Progress = silent,
    *,
    lacking_arguments: bool = False,
    curate: str | None = None,
) -> Report:
    """Lists the unseen rows, or with `lacking_arguments` those in which a connective lacks an argument.

    `curate` first chooses the one language to work on, or "both".
    """
    if order not in ORDERS:
        raise DiscotoolError(f"“{order}” is not one of {', '.join(ORDERS)}.")
    if curate is not None:
        curated.choose(project, curate)
    now = goals.standing(project) if order == Order.RISKIEST else None
    wanted = LACKING_ARGUMENTS if lacking_arguments else QueueFilter(statuses=(Status.UNSEEN,))
    wanted = curated.as_chosen(project, replace(wanted, order=Order(order)))
    language = wanted.curated_language
    ids = goals.in_order(project, wanted, now)
    reader = DisputeReader(project)
    rows: list[dict[str, Any]] = []
    with project.store.read() as connection:
        expected = risks.of_pairs(connection, ids, language)
    for start in range(0, len(ids), _BATCH):
        progress("Reading the queue", start, len(ids))
        for pair in reader.pairs(ids[start : start + _BATCH]):
            rows.append(_row(pair, expected[pair.id]) | {"check": bool(now and pair.id in now.to_check)})
    unread = sum(row["expected_errors"] is None for row in rows)
    warnings: list[str] = (
        [Advised(f"The models have not read {counted(unread, 'row')}.", Remedy.SUGGEST)] if unread else []
    )
    nothing = "No connective lacks arguments." if lacking_arguments else "Nothing needs review."
    lines = list(map(_lines, rows)) or [nothing]
    if language:
        lines.insert(0, f"Curating {language} alone.")
    return Report("\n".join(lines), {"rows": rows, "curated_language": language}, warnings)


def _row(pair: Pair, expected_errors: float) -> dict[str, Any]:
    matches = match_pair(pair)
    marks = sorted((m for match in matches for m in match.marks if not m.accepted), key=lambda m: m.span)
    sides = [
        {
            "document": side.document_id,
            "name": side.document_name,
            "language": side.language,
            "start": side.extent[0],
            "end": side.extent[1],
            "text": side.sentence,
            "evidence": number not in pair.curated_sides,
            "proposals": [_proposal(side, mark) for mark in marks if mark.side == number],
            "lacking_arguments": [
                {"span": list(map(list, mark.span)), "text": side.text_of(mark.span)}
                for mark in side.marks
                if mark.lacks_arguments
            ],
        }
        for number, side in enumerate(pair.sides)
    ]
    return {
        "id": pair.id,
        "expected_errors": None if pair.unread else round(expected_errors, 3),
        "flags": [flag.value for flag in dict.fromkeys(pair_flags(pair, matches))],
        "sides": sides,
    }


def _proposal(side: Side, mark: Mark) -> dict[str, Any]:
    return {
        "span": list(map(list, mark.span)),
        "text": side.text_of(mark.span),
        "type": mark.type,
        "sense": mark.sense,
        "confidence": mark.shown_confidence,
        "origin": _ORIGINS.get(mark.origin, "model"),
        "tentative": mark.tentative,
    }


def _lines(row: dict[str, Any]) -> str:
    risk = (
        "not read yet" if row["expected_errors"] is None else f"{row['expected_errors']:.2f} expected errors"
    )
    lines = [f"{row['id']}: {risk}{', a random check' if row['check'] else ''}"]
    for side in row["sides"]:
        role = " (evidence)" if side["evidence"] else ""
        lines.append(f"  {side['language']}{role}  {' '.join(side['text'].split())}")
        for proposal in side["proposals"]:
            sure = "" if proposal["confidence"] is None else f" {proposal['confidence']:.2f}"
            notes = (
                short_name(proposal["sense"] or ""),
                proposal["origin"] + sure,
                "tentative" if proposal["tentative"] else "",
            )
            lines.append(f"        {proposal['text']}: {', '.join(filter(None, notes))}")
        lines += [f"        {lacking['text']}: lacks arguments" for lacking in side["lacking_arguments"]]
    return "\n".join(lines)
