"""From submissions to the RESULTS folder."""
