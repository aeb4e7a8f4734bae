"""Checking the annotations against the rules, and acting on what they find."""
