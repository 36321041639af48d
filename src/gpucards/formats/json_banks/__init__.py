"""Question banks in JSON, or in a notation that has the same values."""
