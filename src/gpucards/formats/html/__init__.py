"""Saved pages and rich pastes."""
