"""Parts that several workspaces use."""
