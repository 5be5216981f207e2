"""The log of people's corrections, and its effect on concepts, tags and edges."""
