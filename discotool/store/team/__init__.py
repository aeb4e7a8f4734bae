"""Several annotators' layers, and the gold."""
