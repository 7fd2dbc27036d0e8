"""Sending marks and feedback back to an LMS."""
