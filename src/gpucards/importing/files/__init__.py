"""From files and pastes to the reader that each one needs."""
