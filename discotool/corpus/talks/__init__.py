"""Whole documents as the annotator sees them, with what is proposed for them."""
