"""One plain spelling for what keyboards, phones, LaTeX and Python write in many."""

import re
import unicodedata

from grader.errors import Unreadable
from grader.notation import latex
from grader.notation.brackets import outline
from grader.notation.limits import check_length

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ"
_SUPERSCRIPT = re.compile(f"[{_RAISED}]+(?:[.·˙][⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")
_SUBSCRIPT = re.compile("[₀-₉ₐ-ₜᵢⱼ]+")
_BUILT_FRACTION = re.compile("(?:(?<![A-Za-z0-9.,_])([0-9]+)( ?))?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]{1,9}[⁄/][₀-₉]+)")
_THIN_SPACE_IN_NUMBER = re.compile("(?<=[0-9])[\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_RAISED_POINT = re.compile("(?<![^=≈])( *[-−]?0)·(?=[0-9]{2,}$)")
_LOOK_ALIKES = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑‒―➖˗", "-"),
        **dict.fromkeys("·⋅∙•∗", "*"),
        **dict.fromkeys("✕✖⨯", "×"),
        **dict.fromkeys("÷∕⁄➗", "/"),
        **dict.fromkeys("‘’′ʼʹ", "'"),
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("≃≅∼≒", "≈"),
        **dict.fromkeys("‖∥", "||"),
        **dict.fromkeys("⟨〈", "("),
        **dict.fromkeys("⟩〉", ")"),
        **dict.fromkeys("⌋⌉", ")"),
        **dict.fromkeys("⇒⟹⟶", "→"),
        **dict.fromkeys("\u2028\u2029\x85\x0b\x0c", "\n"),
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\u2061\ufeff\ufe0e\ufe0f\xad\0", ""),
        **dict.fromkeys("\u202a\u202b\u202c\u202d\u2066\u2067\u2068\u2069", ""),  # calculators copy these
        **dict.fromkeys("⎡⎢⎣⎛⎜⎝【", "["),
        **dict.fromkeys("⎤⎥⎦⎞⎟⎠】", "]"),
        **dict(zip("∣│⊤ˆ➕\u2062。、٫٪∆⫫⟂ᴇ", "||T^+*.,.%Δ⊥⊥e", strict=True)),
        "⌊": "floor(",
        "⌈": "ceil(",
    }
)
_PLUS_OR_MINUS = re.compile(r"\+/-|(?<= )\+-(?= )")
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")
_BRACED_SUBSCRIPT = re.compile(r"_\{ *(\w+) *\}(?=(\w?))")
_DECORATION = re.compile(r"""(```|`|\*\*|\*|"|')((?:(?!\1).)+)\1(\.?)""", re.DOTALL)
_CONSTRUCTOR = re.compile(
    r"\b(?:(?:np|numpy|jnp|torch|sp|sympy|tf)\.)?"
    r"(?:[Aa]rray|asarray|[Mm]atrix|[Tt]ensor|Vector|Size|TensorShape|(?:float|int)(?:16|32|64)|str_)(?=\()"
)
_PYTHON_FRACTION = re.compile(r"\b(?:Fraction|Rational)\((-?\d+), ?(\d+)\)")
_PYTHON_DECIMAL = re.compile(r"\bDecimal\('([-\d.E]+)'\)")
_OPENING = re.compile(r">>> |\[1\] +(?=-?\d)|\*\*([^*]+:)\*\*")  # Python, R, Markdown
_REPR_DETAIL = re.compile(r",\s*(?:dtype|device|requires_grad|grad_fn|weak_type) ?= ?[\w.<>:'\"]+")


def normalise(text: str) -> str:
    """A student's text in plain characters, within the limits and with its brackets paired.

    >>> normalise("４.6×10⁻³"), normalise("x₁ − 1½"), normalise("array([1., 2.], dtype=float32)")
    ('4.6×10^(-3)', 'x_1 - (1+1/2)', '([1., 2.])')
    """
    text = text.strip()
    check_length(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").replace("{,}", ",")
    if "\\" in text or "$" in text:
        text = latex.plain(text)
    if not text.isascii():
        text = _plain_characters(text)
    text = _PLUS_OR_MINUS.sub("±", text)
    if opening := _OPENING.match(text):
        text = (opening[1] or "") + text[opening.end() :]
    text = undecorated(text.strip())
    if "_" in text:
        text = _BRACED_SUBSCRIPT.sub(lambda m: f"_{m[1]}" + " " * len(m[2]), text)
    if "(" in text:
        text = _REPR_DETAIL.sub("", _CONSTRUCTOR.sub("", text))
        text = _PYTHON_DECIMAL.sub(r"(\1)", _PYTHON_FRACTION.sub(r"(\1/\2)", text))
    if not text:
        raise Unreadable("There is no answer here.")
    outline(text)
    return text


def undecorated(text: str) -> str:
    """The text without quotes or Markdown emphasis around all of it."""
    match = _DECORATION.fullmatch(text)
    return match[2].strip() + match[3] if match else text


def _compatible(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _fraction(match: re.Match[str]) -> str:
    whole, gap, part = match[1], match[2], _compatible(match[3])
    if gap:  # one number or two, as with "1 1/2"
        return f"{whole} {part}"
    return f"({whole}+{part})" if whole else f"({part})"


def _subscript(match: re.Match[str]) -> str:
    runs_on = match.string[match.end() : match.end() + 1].isalnum()
    return f"_{_compatible(match[0])}" + " " * runs_on


def _plain_characters(text: str) -> str:
    # NFKC comes after everything whose meaning it would lose: it turns 5² into 52 and 1½ into 11/2.
    text = _OTHER_DIGIT.sub(lambda m: str(int(m[0])), text)
    text = _RAISED_POINT.sub(r"\1.", _THIN_SPACE_IN_NUMBER.sub("", text))
    text = _BUILT_FRACTION.sub(_fraction, text)
    text = _SUPERSCRIPT.sub(lambda m: f"^({re.sub('[·˙]', '.', _compatible(m[0]))})", text)
    text = _SUBSCRIPT.sub(_subscript, text)
    if odd := next((c for c in text if not c.isascii() and unicodedata.category(c) == "No"), None):
        raise Unreadable(f'The character "{odd}" cannot be read. Use ordinary digits.')
    return _compatible(text.replace("´", "'")).translate(_LOOK_ALIKES)
