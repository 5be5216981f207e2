"""Resumable downloads. They save files, and know neither their formats nor the database."""
