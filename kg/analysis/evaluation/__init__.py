"""Measures of each stage on the user's own data."""
