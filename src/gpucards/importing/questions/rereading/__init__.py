"""Other ways to see a text, for when one strange habit hides its questions."""
