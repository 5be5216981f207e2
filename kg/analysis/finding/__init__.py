"""Ranks papers for a question or by example, and authors for an abstract."""
