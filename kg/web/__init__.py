"""The read-only explorer: pages, the JSON API under them, and Annif's API."""
