"""The Documents workspace."""
