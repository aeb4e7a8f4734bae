"""Dialogs. Each gathers a request; the window runs it."""
