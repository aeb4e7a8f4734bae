"""The Lexicon workspace: each connective with its use, and the standing rules."""
