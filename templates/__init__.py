"""Jinja templates, and turning questions into documents and exports."""
