"""Finding concepts: among Wikipedia pages, or in the papers themselves."""
