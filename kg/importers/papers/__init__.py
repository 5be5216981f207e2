"""Readers of bibliographic records, a module a format."""
