"""Whole relations and their senses."""
