"""The key, reading what students hand in, and marks. Never draws, solves or imports an exercise."""

PACKAGES = ("solutions", "grader", "exercises", "templates", "workings")
"""All that Workings installs."""
