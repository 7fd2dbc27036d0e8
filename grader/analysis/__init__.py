"""Copying and statistics."""
