"""Texts, their sentences and words, and offsets into them."""
