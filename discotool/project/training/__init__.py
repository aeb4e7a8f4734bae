"""Training the models, and what is known about them."""
