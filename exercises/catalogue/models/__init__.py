"""Simple models."""
