"""Other people's text, made fit to print on a terminal."""

import unicodedata


def printable(text: str) -> str:
    r"""Text with its escape codes and other control characters spelled out. Line breaks stay.

    >>> print(printable("\x1b[2Jé"))
    \x1b[2Jé
    """
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1]
        if unicodedata.category(letter) in ("Cc", "Cf", "Cs") and letter != "\n"
        else letter
        for letter in text.replace("\t", "  ")
    )


def hanging(lead: str, text: str) -> str:
    """Text after a lead-in, with its further lines indented so that none passes for a line of ours."""
    return lead + printable(text).replace("\n", "\n" + " " * len(lead))


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "file"), counted(2000, "file")
    ('1 file', '2,000 files')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
