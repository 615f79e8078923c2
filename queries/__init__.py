"""The hop types, the seed lists, the lexicon, and their loaders."""
