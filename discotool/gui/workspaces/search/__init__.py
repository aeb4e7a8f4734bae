"""The Search workspace: keyword in context, consistency, and edits to many hits."""
