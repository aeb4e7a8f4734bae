"""Plain values for training: examples, scores, reports, and comparisons between models."""
