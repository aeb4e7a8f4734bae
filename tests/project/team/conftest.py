import pytest
from team_helpers import TEXT, annotate


@pytest.fixture
def team(ask, write):
    """Hands the talk to each annotator named, who annotates as given, and merges the files."""
    ask("import", "lead.discotool", write("talk.txt", TEXT), "--lang", "en", "--annotator", "Lead")

    def work(done=True, **relations):
        for name, own in relations.items():
            ask("handout", "lead.discotool", name, "--annotator", name, "--blind")
            annotate(name, *own, done=done)
        return ask("merge", "lead.discotool", *relations)

    return work
