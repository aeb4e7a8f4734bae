"""The frozen encoder and its files."""
