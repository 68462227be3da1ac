"""Copying a store to a file, and back into a store of either kind."""
