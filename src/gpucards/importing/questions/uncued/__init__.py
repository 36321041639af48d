"""Keys that no cue word announces, found by what repeats in the text."""
