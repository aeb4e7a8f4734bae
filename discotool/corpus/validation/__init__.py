"""The rules that annotations are checked against. They only report, and never block an edit."""
