from helpers import CONTRAST, RESULT, record

TEXT = "It rained so we left. Al ran but he fell. We sang and they danced."


def test_the_next_relations_senses_are_there_when_it_comes_into_focus(
    app, ask, write, tmp_path, no_network, monkeypatch
):
    signals = [(TEXT.index(f" {word} ") + 1, word) for word in ("so", "but", "and")]
    lines = (record("Explicit", f"{at}..{at + len(word)}", CONTRAST) for at, word in signals)
    write("talk/raw/t", TEXT)
    write("talk/ann/t", "\n".join(lines))
    ask("import", "p.discotool", "talk", "--lang", "en")
    answers = app.open(tmp_path / "p.discotool").view.answers
    asked = []
    monkeypatch.setattr(answers, "ask_for_senses", lambda side, spans: asked.append((side, spans)))

    def answer():
        side, spans = asked[-1]
        asked.clear()
        answers.known.add_rankings(side.document_id, dict.fromkeys(spans, ((RESULT, 0.9),)))
        answers.senses_arrived.emit(side.document_id, spans)
        return side.text_of(spans[0])

    app.keys("Ctrl+2", "N")
    assert [answer(), answer()] == ["so", "but"]
    assert asked == []
    app.keys("N")
    assert app.view.talk.inspector.title.text() == "but"
    assert app.view.talk.inspector.offered[0].sense == RESULT
    assert answer() == "and"
