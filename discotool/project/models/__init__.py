"""Which encoder and which trained models a project uses."""
