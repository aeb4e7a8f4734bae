"""The Pairs workspace: the queue, the two sentences and the inspector."""
