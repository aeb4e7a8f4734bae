"""Spreadsheets and other tables."""
