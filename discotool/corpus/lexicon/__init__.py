"""What a project knows of each connective: lexicon entries, standing rules and past use."""
