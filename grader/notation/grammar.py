"""The grammar of a formula, by recursive descent.

    sum     = product (("+" | "-") product)*
    product = signed (("*" | "/" | "//") signed | power)*
    signed  = ("+" | "-")* power
    power   = operand "!"? ("^" signed)?
    operand = numeral "%"? | variable | constant | "(" sum ")" "%"? | "|" sum "|" | call
    call    = function ("_" base)? ("^" numeral)? ("(" sum ("," sum)* ")" | signed)

Where people disagree about what a left-out operator or bracket means, as in 1/2x, the text is refused.
"""

from collections.abc import Callable

from grader.errors import Unreadable
from grader.notation.brackets import CLOSER
from grader.notation.formula import (
    Call,
    Formula,
    Negative,
    Numeral,
    Power,
    Product,
    Sum,
    Unknown,
    whole_number,
)
from grader.notation.functions import FUNCTIONS
from grader.notation.limits import check_depth, quoted
from grader.notation.numerals import numeral, percentage
from grader.notation.tokens import PYTHON_LOG, Dialect, Token, tokenise

_E = Call("exp", (whole_number(1),))
_NAMES = ("variable", "constant")
_STARTS_OPERAND = frozenset({"numeral", "function", *_NAMES, *CLOSER})


def parse(text: str, dialect: Dialect) -> Formula:
    """The formula that all of a normalised text stands for."""
    parser = _Parser(tokenise(text, dialect), dialect)
    formula = parser.sum()
    parser.expect("end")
    return formula


def _is_entropy_term(first: Formula, rest: list[tuple[str, Formula]], factor: Formula) -> bool:
    """Whether this is like 3/4 log2(3/4), which nobody reads with the log below the line."""
    fraction = Product(first.operand if isinstance(first, Negative) else first, tuple(rest))
    return isinstance(factor, Call) and factor.function in ("log", "ln") and factor.arguments[0] == fraction


class _Parser:
    def __init__(self, tokens: list[Token], dialect: Dialect) -> None:
        self.tokens = tokens
        self.dialect = dialect
        self.position = 0
        self.depth = 0
        self.in_bars = False

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    @property
    def after_next(self) -> Token:
        return self.tokens[self.position + 1]

    @property
    def last(self) -> Token:
        return self.tokens[self.position - 1]

    def take(self, *kinds: str) -> Token | None:
        token = self.tokens[self.position]
        if token.kind not in kinds:
            return None
        self.position += 1
        return token

    def expect(self, kind: str) -> None:
        if not self.take(kind):
            raise self.unexpected()

    def unexpected(self) -> Unreadable:
        if self.next.kind == ",":
            return Unreadable("A comma makes this a list. Give one value here.")
        if self.next.kind != "end":
            return Unreadable(f"{quoted(self.next.text)} is out of place.")
        if self.in_bars:
            return Unreadable('A "|" is left open.')
        return Unreadable(f"Something is missing after {quoted(self.last.text)}.")

    def nested(self, rule: Callable[[], Formula]) -> Formula:
        self.depth += 1
        check_depth(self.depth)
        formula = rule()
        self.depth -= 1
        return formula

    def factor_follows(self) -> bool:
        """Whether a factor comes next, with no operator before it."""
        return self.next.kind in _STARTS_OPERAND or (self.next.kind == "|" and not self.in_bars)

    def sum(self) -> Formula:
        terms = [self.product()]
        while sign := self.take("+", "-"):
            term = self.product()
            terms.append(Negative(term) if sign.kind == "-" else term)
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0]

    def product(self) -> Formula:
        first = self.signed()
        rest: list[tuple[str, Formula]] = []
        while True:
            if operator := self.take("*", "/", "//"):
                rest.append((operator.kind, self.signed()))
            elif self.factor_follows():
                self.check_unwritten_product()
                is_plain = not rest or rest[-1][0] == "*" or self.follows_coefficient(first, rest)
                factor = self.power()
                if not is_plain and not _is_entropy_term(first, rest, factor):
                    raise Unreadable(
                        "It is unclear what is below the line of a division. "
                        "Use brackets, as in (1/2)*x or 1/(2*x)."
                    )
                rest.append(("*", factor))
            else:
                return Product(first, tuple(rest)) if rest else first

    def follows_coefficient(self, first: Formula, rest: list[tuple[str, Formula]]) -> bool:
        """Whether a function comes next, set apart from a closely written fraction: 3/2 ln(x)."""
        top = first.operand if isinstance(first, Negative) else first
        line, bottom = self.tokens[self.position - 2 : self.position]
        is_fraction = (
            isinstance(top, Numeral) and (line.kind, bottom.kind) == ("/", "numeral") and len(rest) == 1
        )
        is_apart = self.next.spaced and not (line.spaced or bottom.spaced)
        return self.dialect.coefficients and is_fraction and is_apart and self.next.kind == "function"

    def numeral_may_follow(self) -> bool:
        """(x+1)2, 6!2!, 2^3 5^2 and x 2^x are products. x2, "√(29) 5.4" and "2 x 10^3" may be anything."""
        is_base = self.after_next.kind == "^"
        if self.last.kind in ("!", *CLOSER.values()):
            is_factorial = self.after_next.kind == "!"
            return not self.next.spaced or is_base or is_factorial or bool(self.dialect.variables)
        if self.last.kind == "numeral":
            return is_base and self.tokens[self.position - 2].kind == "^"
        return self.last.kind == "variable" and self.next.spaced and is_base and self.next.text != "10"

    def check_unwritten_product(self) -> None:
        if self.dialect.strict or (self.next.kind == "numeral" and not self.numeral_may_follow()):
            pair = f"{quoted(self.last.text)} and {quoted(self.next.text)}"
            raise Unreadable(f"{pair} stand side by side, with no operator between them.")
        after_decimal = self.last.kind == "numeral" and "." in self.last.text
        if after_decimal and self.next[:2] == ("constant", "e") and self.after_next.kind != "^":
            raise Unreadable(f"The exponent is missing after {quoted(self.last.text + 'e')}.")

    def signed(self) -> Formula:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign.kind == "-"
        return Negative(self.power()) if negative else self.power()

    def power(self) -> Formula:
        base = self.operand()
        if self.take("!"):
            base = Call("factorial", (base,))
        if not self.take("^"):
            return base
        exponent = self.nested(self.signed)
        if self.next.kind == "variable" and self.exponent_may_run_on(base):
            raise Unreadable("It is unclear where an exponent ends. Use brackets, as in e^(2*x) or (e^2)*x.")
        return Call("exp", (exponent,)) if base == _E else Power(base, exponent)

    def exponent_may_run_on(self, base: Formula) -> bool:
        """x^2y is x²y to everyone, but e^2x and x^yz are not agreed on."""
        if self.last.kind == "numeral":
            return base == _E or (isinstance(base, Numeral) and not self.next.spaced)
        return self.last.kind in _NAMES and not self.next.spaced

    def operand(self) -> Formula:
        if token := self.take("numeral"):
            number = numeral(token.text, whole=self.dialect.whole)
            return percentage(number) if self.take("%") else number
        if token := self.take("variable"):
            return Unknown(token.text)
        if token := self.take("constant"):
            return _E if token.text == "e" else Call(token.text)
        if token := self.take("function"):
            return self.call(token.text)
        if token := self.take(*CLOSER):
            (inner,) = self.enclosed(CLOSER[token.kind])
            return Product(inner, (("/", whole_number(100)),)) if self.take("%") else inner
        if self.take("|"):
            return Call("abs", self.enclosed("|"))
        raise self.unexpected()

    def enclosed(self, closer: str, several: bool = False) -> tuple[Formula, ...]:
        outside, self.in_bars = self.in_bars, closer == "|"
        formulas = [self.nested(self.sum)]
        while several and self.take(","):
            formulas.append(self.nested(self.sum))
        self.expect(closer)
        self.in_bars = outside
        return tuple(formulas)

    def call(self, name: str) -> Formula:
        base = (self.nested(self.operand),) if name == "log" and self.take("_") else ()
        exponent = self.nested(self.operand) if self.take("^") else None
        if exponent is not None and not (isinstance(exponent, Numeral) and exponent.value > 1):
            raise Unreadable(f"Write the power after the brackets, as in {name}(x)^2.")
        if opener := self.take(*CLOSER):
            arguments = self.enclosed(CLOSER[opener.kind], several=True)
        else:
            arguments = (self.bare_argument(name),)
        call = self.resolved(name, arguments + base)
        return call if exponent is None else Power(call, exponent)

    def bare_argument(self, name: str) -> Formula:
        if self.dialect.strict:
            raise self.unexpected()
        is_root = name in ("sqrt", "cbrt")
        coefficient = self.next.kind == "numeral" and self.next.spaced and not is_root
        argument = self.nested(self.signed)
        if coefficient and self.next.kind == "variable" and not self.next.spaced:  # ln 2x
            argument = Product(argument, (("*", self.nested(self.power)),))
        # √3/2 and ln 3/ln 2 are plain enough; ln 3/2 and √2x are not.
        divided = self.next.kind == "/" and self.after_next.kind != "function" and not is_root
        if divided or (self.factor_follows() and self.next.kind != "function"):
            raise Unreadable(f"It is unclear what {name} applies to. Use brackets, as in {name}(2*x).")
        return argument

    def resolved(self, name: str, arguments: tuple[Formula, ...]) -> Call:
        declared = self.dialect.log_base
        if name == "lg":  # base 2 to some and 10 to others, but never e
            name, declared = "log", None if declared == "e" else declared
        if name == PYTHON_LOG:
            name, declared = "log", "e"
        if len(arguments) not in FUNCTIONS[name].arguments:
            raise Unreadable(f"{name} has the wrong number of arguments.")
        if name == "log" and len(arguments) == 1 and declared:
            arguments += (_E if declared == "e" else whole_number(int(declared)),)
        return (
            Call("ln", arguments[:1]) if name == "log" and arguments[1:] == (_E,) else Call(name, arguments)
        )
