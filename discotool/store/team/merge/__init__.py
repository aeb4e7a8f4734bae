"""Takes in work from other files, all through the edit log."""
