"""Changes to texts, annotations and rules, all through the journal."""
