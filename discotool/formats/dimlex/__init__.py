"""Connective lexicons in DiMLex XML: each entry's spellings, word class and senses."""
