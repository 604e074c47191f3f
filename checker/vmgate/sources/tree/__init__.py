"""The files of the checked tree and of its base."""
