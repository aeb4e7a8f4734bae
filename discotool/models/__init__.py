"""The encoder, the heads and their training.

`catalog`, `download` and `jobs` stay free of torch, so that the window may import them.
"""
