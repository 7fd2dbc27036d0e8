"""Checks on drawn variants."""
