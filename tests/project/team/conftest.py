import pytest
from team_helpers import LEAD, TEXT, annotate


@pytest.fixture
def team(ask, write):
    """Hands the talk to each annotator named, who annotates as given, and merges the files."""
    ask("import", LEAD, write("talk.txt", TEXT), "--lang", "en", "--annotator", "Lead")

    def work(done=True, **relations):
        for name, own in relations.items():
            ask("handout", LEAD, name, "--annotator", name, "--blind")
            annotate(name, *own, done=done)
        return ask("merge", LEAD, *relations)

    return work
