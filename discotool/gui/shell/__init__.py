"""The window around the workspaces: menus, keys and the open project."""
