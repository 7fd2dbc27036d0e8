"""Probability and linear algebra."""
