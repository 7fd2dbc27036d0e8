"""Marking an answer, a sheet, a function and a submission."""
