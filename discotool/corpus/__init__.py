"""The vocabulary of a discourse corpus as plain values, and the pure rules on them."""
