"""What an instructor learns from a marked class."""
