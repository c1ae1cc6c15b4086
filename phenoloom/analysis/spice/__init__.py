"""Spice: groups of features that determine a trait, their evidence, and their joint prediction."""
