"""The files that only a release has."""
