"""Collecting the evidence for a key, and judging it."""
