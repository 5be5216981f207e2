"""Encodes the papers, and indexes them for search and for Cypher."""
