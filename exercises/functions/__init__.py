"""Exercises that ask for code."""
