"""The project in numbers."""
