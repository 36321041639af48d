"""Find the questions in lines of text, whatever their layout."""
