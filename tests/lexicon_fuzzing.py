"""What `fuzzing.py` does with a damaged lexicon, and random spellings for the notation.

`python tests/lexicon_fuzzing.py SECONDS` tries spellings for so long, and stops at the first that fails.
"""

import itertools
import random
import sys
import time

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.lexicon.usage import Usage
from discotool.corpus.relations.senses import default_scheme
from discotool.formats.dimlex import notation, reading, writing

DIMLEX = """<dimlex>
<entry word="(and) so[,] then"><orth type="cont"><part>(and) so[,] then</part></orth><orth>so/thus far</orth>
<cat>adv</cat><pdtb3_relation sense="cause-result;Cause-Reason"/><sdrt_relation sense="result*"/></entry>
<entry word="no sooner ... than"><orth type="discont"><part>no sooner than</part></orth>
<orth type="discont"><part>hardly (ever|yet)</part><part type="suffixal">ken/kan</part></orth>
<pdtb2_relation sense="Expansion.Alternative.Chosen alternative" freq="3"/></entry>
<entry word="when/then"><example>When it rains, then we stay.</example>
<pdtb3_relation sense="EXPANSION:Specification:Arg1-as-detail(Gist)"/></entry>
</dimlex>
"""
BITS = [*"()[]{}（）/|;，#-.,‚ \ufeff", "...", "-2", "(a)", "(b/c)", "[d|e]", " f/g ", "so", "İ", "那", " "]


def try_lexicon(path):
    """Either the file is refused by name, or what was read is written, and reads back the same."""
    try:
        file = reading.read(path, default_scheme())
    except DiscotoolError as error:
        assert str(path) in str(error), error
        return False
    lexicon = Lexicon(file.spellings)
    heads = {lexicon.head(spelling.text) for spelling in file.spellings}
    connectives = [Usage(head, lexicon.stored_spellings(head)) for head in heads]
    with path.open("w", encoding="utf-8") as out:
        writing.write(out, connectives, lexicon)
    assert _contents(reading.read(path, default_scheme())) == _contents(file)
    return True


def _contents(file):
    keys = {spelling.key for spelling in file.spellings}
    senses = {sense for spelling in file.spellings for sense in spelling.senses}
    return keys, senses, file.connectives


def try_spelling(seed):
    """Either a random spelling is refused, or it has few forms, which are no longer than it."""
    draws = random.Random(seed)
    written = "".join(draws.choices(BITS, k=draws.choice((1, 2, 3, 5, 8, 20, 80))))
    try:
        forms = notation.expanded(written)
        choices = [notation.alternatives(form) for form in forms if notation.slash_sides(form)]
    except notation.Unreadable:
        return False
    for found in (forms, *choices):
        assert len(found) <= notation.MOST_FORMS, written
        assert all(form == form.strip() and 0 < len(form) <= len(written) for form in found), written
    return True


def main(seconds):
    end = time.process_time() + seconds
    slowest = 0
    for seed in itertools.count():
        start = time.process_time()
        if start > end:
            print(f"{seed:,} spellings; the slowest took {slowest:.3f} s")
            return
        try_spelling(seed)
        slowest = max(slowest, time.process_time() - start)


if __name__ == "__main__":
    main(float(sys.argv[1]))
