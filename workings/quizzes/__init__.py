"""Question banks for Moodle and Canvas: what each asks, and its draws."""
