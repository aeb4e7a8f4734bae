"""Opening and backing up a project, and what holds for all of it: its annotators and its scheme."""
