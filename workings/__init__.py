"""A sheet for every student, exact answers and marks."""
