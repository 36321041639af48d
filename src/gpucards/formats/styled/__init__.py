"""What the formats with styled text have in common."""
