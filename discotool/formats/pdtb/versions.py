"""Combines two versions of one text's files. The one that arrives later need not be the newer."""

import io
from collections.abc import Collection, Mapping

from discotool.corpus.relations.documents import Document
from discotool.formats.files import decode
from discotool.formats.pdtb import ANNOTATION_FOLDERS
from discotool.formats.pdtb import pdtb_records as records
from discotool.formats.pdtb.pdtb_writer import Original, with_offsets_moved


def carried_over(
    talk: Document, files: Mapping[str, bytes], encoding: str, wanted: Collection[int]
) -> tuple[dict[str, bytes], dict[int, int]]:
    """Returns `talk`'s files, with lines added from the earlier `files`, and each added line's new number.

    The lines added are those in `wanted`, and the rejected records that `talk` lacks.
    """
    earlier = Original(files, encoding)
    text, codec = decode(talk.files[talk.source], talk.encoding)
    lines = _lines(text)
    present = {records.comment_key(line.split("|")) for line in lines if records.is_record(line)}
    old = _lines(decode(earlier.data_under(*ANNOTATION_FOLDERS), encoding)[0])
    numbered = {
        number: line.split("|") for number, line in enumerate(old, start=1) if records.is_record(line)
    }
    moved = with_offsets_moved(list(numbered.values()), earlier.text, talk.text)
    added = {
        number: "|".join(fields)
        for number, fields in zip(numbered, moved, strict=True)
        if number in wanted or (records.is_rejected(fields) and records.comment_key(fields) not in present)
    }
    if not added:
        return talk.files, {}
    end = "\r\n" if "\r\n" in text else "\n"
    more = ("" if text.endswith(("\n", "\r")) or not text else end) + "".join(
        line + end for line in added.values()
    )
    data = talk.files[talk.source] + more.encode(codec, "replace")
    return talk.files | {talk.source: data}, {old: new for new, old in enumerate(added, start=len(lines) + 1)}


def _lines(text: str) -> list[str]:
    return [line.rstrip("\r\n") for line in io.StringIO(text, newline="")]
