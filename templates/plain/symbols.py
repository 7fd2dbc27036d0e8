"""What TeX's commands look like as characters, by how they are spaced."""

from typing import Literal, TypeAlias

Role: TypeAlias = Literal[
    "ordinary",
    "operator",
    "relation",
    "opening",
    "closing",
    "comma",
    "function",
    "bar",
    "space",
    "fraction",
    "sign",
]

_BY_ROLE: dict[Role, str] = {
    "ordinary": r"""
        \alpha α \beta β \gamma γ \delta δ \epsilon ε \varepsilon ε \zeta ζ \eta η \theta θ \vartheta θ
        \iota ι \kappa κ \lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \sigma σ \tau τ \upsilon υ \phi φ
        \varphi φ \chi χ \psi ψ \omega ω \Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Phi Φ
        \Psi Ψ \Omega Ω \ell ℓ \nabla ∇ \partial ∂ \infty ∞ \top T \intercal T \bot ⊥ \emptyset ∅
        \varnothing ∅ \neg ¬ \lnot ¬ \dots … \ldots … \cdots … \vdots ⋮ \ddots ⋱ \forall ∀ \exists ∃
        \prime ′ \checkmark ✓ \dagger † \backslash \
    """,
    "operator": r"""
        + + - - * * \times × \cdot · \div ÷ \pm ± \mp ∓ \ast * \star ⋆ \circ ∘ \cap ∩ \cup ∪ \setminus ∖
        \land ∧ \wedge ∧ \lor ∨ \vee ∨ \oplus ⊕ \otimes ⊗ \odot ⊙ \bmod mod
    """,
    "relation": r"""
        = = < < > > : : \lt < \gt > \le ≤ \leq ≤ \ge ≥ \geq ≥ \ne ≠ \neq ≠ \ll ≪ \gg ≫ \approx ≈ \sim ~
        \simeq ≃ \cong ≅ \equiv ≡ \propto ∝ \mid | \parallel ‖ \perp ⊥ \in ∈ \notin ∉ \subset ⊂ \subseteq ⊆
        \supset ⊃ \supseteq ⊇ \to → \rightarrow → \longrightarrow → \leftarrow ← \gets ← \leftrightarrow ↔
        \Rightarrow ⇒ \implies ⇒ \Leftarrow ⇐ \Leftrightarrow ⇔ \iff ⇔ \mapsto ↦ \models ⊨ \coloneqq :=
    """,
    "opening": r"( ( [ [ \{ { \lbrace { \langle ⟨ \lfloor ⌊ \lceil ⌈ \lvert | \lVert ‖",
    "closing": r") ) ] ] \} } \rbrace } \rangle ⟩ \rfloor ⌋ \rceil ⌉ \rvert | \rVert ‖",
    "comma": r", , ; ; \colon :",
    "function": r"\sum Σ \prod Π \int ∫ \bigcup ⋃ \bigcap ⋂",
    "bar": r"| | \vert | \| ‖ \Vert ‖",
}

SYMBOLS: dict[str, tuple[str, Role]] = {
    command: (sign, role)
    for role, pairs in _BY_ROLE.items()
    for command, sign in zip(pairs.split()[::2], pairs.split()[1::2], strict=True)
}
SPACES = {r"\,": " ", r"\;": " ", r"\:": " ", "\\ ": " ", "~": " ", r"\quad": "  ", r"\qquad": "   "}
UNSEEN = frozenset(
    r"""\! \displaystyle \textstyle \scriptstyle \limits \nolimits \hline \nonumber \middle
    \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \Biggl \Biggr""".split()
)
ACCENTS = {
    r"\hat": "\u0302",
    r"\widehat": "\u0302",
    r"\tilde": "\u0303",
    r"\widetilde": "\u0303",
    r"\bar": "\u0304",
    r"\overline": "\u0305",
    r"\dot": "\u0307",
    r"\vec": "\u20d7",
}
BRACKETS = {
    "bmatrix": ("[", "]"),
    "pmatrix": ("(", ")"),
    "Bmatrix": ("{", "}"),
    "vmatrix": ("|", "|"),
    "Vmatrix": ("‖", "‖"),
    "cases": ("{", ""),
}
DOUBLE_STRUCK = str.maketrans("NQRZ", "ℕℚℝℤ")
SCRIPTS = {
    "^": dict(zip("0123456789+-()Tdijknpxz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵀᵈⁱʲᵏⁿᵖˣᶻ", strict=True)),
    "_": dict(zip("0123456789+-=()ijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₚₜₓ", strict=True)),
}
