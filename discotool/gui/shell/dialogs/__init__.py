"""The dialogs that belong to no workspace."""
