"""The files of a course: assignment, roster, submissions and gradebooks."""
