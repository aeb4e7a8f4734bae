"""The edit log, which also derives again whatever an edit changes."""
