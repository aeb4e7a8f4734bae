"""Annotating and mending whole talks."""
