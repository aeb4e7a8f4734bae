"""The Adjudicate workspace."""
