"""The servers: the explorer with its JSON API and review desk, Annif's API, and `kg mcp`."""
