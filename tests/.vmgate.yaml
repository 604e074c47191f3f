# With a config of its own, this folder is no context for a check of one of the examples.
target: latest
