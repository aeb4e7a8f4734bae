"""The Talk workspace: a whole document with its relations, and its translation beside it."""
