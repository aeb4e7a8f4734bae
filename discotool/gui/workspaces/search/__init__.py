"""The Search workspace: keyword in context, the corpus's problems, and edits to many hits."""
