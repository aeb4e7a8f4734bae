"""Opening, checking and backing up a project."""
