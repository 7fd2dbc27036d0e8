"""Question banks for learning management systems, with a module for each system."""
