"""Readers of thesauri and other vocabularies."""
