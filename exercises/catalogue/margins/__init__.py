"""Margins, learning theory and ensembles."""
