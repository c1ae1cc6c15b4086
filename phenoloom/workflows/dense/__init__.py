"""DENSE on the graph's networks, conservation across organisms, and GO enrichment."""
