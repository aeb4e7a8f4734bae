"""The window. It never imports torch: the models run in a worker process."""
