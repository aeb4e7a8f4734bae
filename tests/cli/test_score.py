import pytest
from helpers import tok


@pytest.mark.parametrize(
    ("gold", "predicted", "precision", "recall"),
    [
        ("*as +soon +as x *but y", "*as +soon +as x but y", 1, 0.5),
        ("*as +soon +as x", "as *soon +as x", 0, 0),
        ("*a b *c d", "a b c d", 0, 0),
        # The official scorer's quirks: the file's last token, and a stray I.
        ("*a b *c", "*a b c", 1, 1),
        ("a b c *d e *f g", "a +b c *d e *f g", 0.5, 0.5),
    ],
)
def test_pieces_count_only_when_exact(ask, write, gold, predicted, precision, recall):
    result = ask("score", write("gold.tok", tok(gold)), write("predicted.tok", tok(predicted)))
    assert (result["precision"], result["recall"]) == (precision, recall)


def test_dialects_may_differ(ask, write):
    old = tok("*a +b c").replace("Conn=O", "_").replace("Conn=", "Seg=").replace("-conn", "-Conn")
    assert ask("score", write("gold.tok", tok("*a +b c")), write("old.tok", old))["f_score"] == 1


def test_other_tokens_are_an_error(run, write):
    outcome = run("score", write("gold.tok", tok("*a b c")), write("short.tok", tok("*a b")))
    assert outcome.status == 1
    assert "3 tokens" in outcome.err
