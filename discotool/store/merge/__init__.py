"""Hands work out, and takes it in from other files through the journal."""
