"""Finding and counting."""
