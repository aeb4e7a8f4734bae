"""The menus of the window and of each workspace."""
