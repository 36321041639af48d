"""Cutting the rows into questions, and each into its stem, its options and what follows."""
