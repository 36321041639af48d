"""Keys that stand together, apart from their questions."""
