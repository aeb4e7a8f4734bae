"""Lists, finds, changes and removes whole documents."""
