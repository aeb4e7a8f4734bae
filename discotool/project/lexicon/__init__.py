"""Each language's connectives: their use, standing rules, and lexicon files."""
