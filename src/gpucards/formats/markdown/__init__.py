"""Markdown, with the HTML that people mix into it."""
