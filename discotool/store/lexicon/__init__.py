"""Lexicon entries, standing rules, and how each connective was used."""
