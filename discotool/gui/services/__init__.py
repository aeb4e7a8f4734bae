"""What runs beside the workspaces: jobs, models, and the feed of changes."""
