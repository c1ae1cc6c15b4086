"""DENSE: dense sets of a network that are enriched in query proteins, and their conservation."""
