"""Turn bibliographic records into a knowledge graph of their field."""
