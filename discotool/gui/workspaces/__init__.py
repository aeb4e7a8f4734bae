"""A folder for each workspace, with its dialogs."""
