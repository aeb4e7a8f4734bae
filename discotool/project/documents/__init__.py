"""Whole documents: importing, changing and removing them."""
