"""Characters outside ASCII, for pdflatex, which stops at any that it has not been told about."""

import unicodedata

from templates.documents.pdf import code_point

_SYMBOL_TABLE = r"""
    −- ±\pm ×\times ÷\div ·\cdot ≤\leq ≥\geq ≠\neq ≈\approx ∞\infty √\surd ∑\sum ∏\prod ∂\partial ∇\nabla
    ∈\in ∉\notin ∩\cap ∪\cup ⊂\subset ⊆\subseteq ∅\emptyset ¬\neg ∧\wedge ∨\vee ⊕\oplus →\rightarrow
    ←\leftarrow ↔\leftrightarrow ⇒\Rightarrow ⇔\Leftrightarrow ⊥\perp ⟂\perp ⫫\perp\!\!\!\perp ⊤\top ‖\Vert
    ∣\mid ∘\circ ∝\propto ℓ\ell ✓\checkmark ′{}' ″{}'' ℝ\mathbb{R} ς\varsigma
    ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX οo
"""
_ACCENT_TABLE = "\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030cv \u0323d \u0327c"
_SYMBOLS, _ACCENTS = (
    {entry[0]: entry[1:] for entry in table.split()} for table in (_SYMBOL_TABLE, _ACCENT_TABLE)
)


def _maths(character: str) -> str | None:
    words = unicodedata.name(character, "").replace("LAMDA", "LAMBDA").split()
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if "Α" <= character <= "Ω" or "α" <= character <= "ω":
        return "\\" + (words[-1].lower() if character.islower() else words[-1].title()) if words else None
    if level := {"<sub>": "_", "<super>": "^"}.get(unicodedata.decomposition(character).partition(" ")[0]):
        base = unicodedata.normalize("NFKC", character).replace("−", "-")
        return f"{{}}{level}{{{base}}}" if base.isascii() else None
    return None


def _fallback(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return ""
    base, *marks = list(unicodedata.normalize("NFD", character))
    if not (base.isascii() and base.isalpha()):
        return rf"{{\footnotesize{code_point(character)}}}"
    for mark in marks:
        base = rf"\{_ACCENTS[mark]}{{{base}}}" if mark in _ACCENTS else base
    return base


def declarations(document: str) -> str:
    """Preamble lines that give every character of the document a meaning."""
    lines = []
    for character in sorted(set(document)):
        if not character.isascii():
            code = f"{ord(character):04X}"
            if maths := _maths(character):
                lines.append(rf"\DeclareUnicodeCharacter{{{code}}}{{\ensuremath{{{maths}}}}}")
            else:
                lines.append(rf"\unlessknown{{{character}}}{{{code}}}{{{_fallback(character)}}}")
    return "\n".join(lines)
