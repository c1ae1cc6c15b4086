"""Spice on the graph's datasets: finding groups, classifying, and evaluating."""
