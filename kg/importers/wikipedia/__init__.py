"""Readers of Wikipedia's and Wikidata's dumps."""
