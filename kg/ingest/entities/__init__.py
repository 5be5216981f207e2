"""Decides which names are one author, one institution or one venue."""
