"""Giving each line its role, first by its own words and then by what repeats around it."""
