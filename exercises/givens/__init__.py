"""Declaring givens and options, and pinning them in a draw."""
