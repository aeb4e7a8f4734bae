"""Annotating and correcting whole talks."""
