"""The Groups workspace: like suggestions, decided a screenful at a time."""
