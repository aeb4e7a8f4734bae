"""Every action, declared once with its title and keys, and the keys on each keyboard layout."""
