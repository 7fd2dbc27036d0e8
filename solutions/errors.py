"""The error for givens that make no sense."""


class Refused(ValueError):
    """The givens describe nothing that can be solved. The message gives the reason."""
