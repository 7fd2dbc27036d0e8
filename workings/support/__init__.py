"""Plumbing that knows nothing of courses: workers, text, spreadsheets and YAML."""
