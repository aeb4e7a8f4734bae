"""The Statistics workspace."""
