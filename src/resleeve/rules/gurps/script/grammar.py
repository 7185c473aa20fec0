"""Reads a formula into a function, by precedence climbing. It has no loops, so its length bounds its work."""

import re
from functools import lru_cache

from resleeve.rules.gurps.script.runtime import (
    BINARY,
    CONSTANTS,
    FUNCTIONS,
    QUESTIONS,
    Formula,
    Result,
    Scope,
    Unrunnable,
)

LONGEST = 4_000
DEEPEST = 40

_TOKEN = re.compile(
    r"""\s+|//[^\n]*|/\*.*?\*/|(
        (?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)? | "[^"\\\n]*" | '[^'\\\n]*' | [$\w]+(?:\.\w+)*
        | [=!]==? | [<>]=? | && | \|\| | \*\* | .)""",
    re.VERBOSE | re.DOTALL,
)
_LEVELS = ("||", "&&", "== === != !==", "< <= > >=", "+ -", "* / %", "**")
_PRECEDENCE = {sign: rank for rank, signs in enumerate(_LEVELS) for sign in signs.split()}


@lru_cache(maxsize=1024)
def compiled(text: str) -> Formula:
    """Parses a formula. Raises `Unrunnable` unless it is one expression of the names in `runtime`."""
    if len(text) > LONGEST:
        raise Unrunnable
    parser = _Parser([token for token in _TOKEN.findall(text) if token] or ["0"])
    formula = parser.expression()
    parser.accept(";")
    if parser.tokens:
        raise Unrunnable
    return formula


class _Parser:
    """Consumes tokens, and builds a function for each part of the expression."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]
        self.depth = 0

    def accept(self, token: str) -> bool:
        return self.tokens[-1:] == [token] and bool(self.tokens.pop())

    def require(self, token: str) -> None:
        if not self.accept(token):
            raise Unrunnable

    def deeper(self, step: int) -> None:
        self.depth += step
        if self.depth > DEEPEST:
            raise Unrunnable

    def expression(self) -> Formula:
        self.deeper(1)
        formula = self.binary(0)
        if self.accept("?"):
            then = self.expression()
            self.require(":")
            formula = _conditional(formula, then, self.expression())
        self.deeper(-1)
        return formula

    def binary(self, lowest: int) -> Formula:
        first, steps = self.operand(), []
        while self.tokens and _PRECEDENCE.get(self.tokens[-1], -1) >= lowest:
            sign = self.tokens.pop()
            self.deeper(1)
            steps.append((sign, self.binary(_PRECEDENCE[sign] + (sign != "**"))))
            self.deeper(-1)
        return _operator_chain(first, steps) if steps else first

    def operand(self) -> Formula:
        token = self.tokens.pop() if self.tokens else ""
        if token in ("-", "+", "!"):
            self.deeper(1)
            inner = self.operand()
            self.deeper(-1)
            return _unary(token, inner)
        if token == "(":
            inner = self.expression()
            self.require(")")
            return inner
        if (constant := _constant(token)) is not None:
            return lambda scope: constant
        if token.startswith("$"):
            name, _, part = token[1:].partition(".")
            if part not in ("", "current", "maximum"):
                raise Unrunnable
            return lambda scope: float(scope.variable(name, part == "current"))
        return _call(token, self.arguments() if self.accept("(") else [])

    def arguments(self) -> list[Formula]:
        found: list[Formula] = []
        while not self.accept(")"):
            if found:
                self.require(",")
            found.append(self.expression())
        return found


def _constant(token: str) -> Result | None:
    if len(token) > 1 and token[0] in "\"'":
        return token[1:-1]
    return float(token) if re.match(r"\.?\d", token) else CONSTANTS.get(token)


def _unary(sign: str, inner: Formula) -> Formula:
    if sign == "!":
        return lambda scope: not inner(scope)
    return lambda scope: float(inner(scope)) * (-1 if sign == "-" else 1)


def _conditional(test: Formula, then: Formula, otherwise: Formula) -> Formula:
    return lambda scope: then(scope) if test(scope) else otherwise(scope)


def _operator_chain(first: Formula, steps: list[tuple[str, Formula]]) -> Formula:
    def run(scope: Scope) -> Result:
        result = first(scope)
        for sign, right in steps:
            if sign in BINARY:
                result = BINARY[sign](result, right(scope))
            elif bool(result) == (sign == "&&"):
                result = right(scope)
        return result

    return run


def _call(name: str, arguments: list[Formula]) -> Formula:
    if name == "iff" and len(arguments) == 3:
        return _conditional(*arguments)
    if name in FUNCTIONS:
        return lambda scope: float(FUNCTIONS[name](*(float(one(scope)) for one in arguments)))
    if name in QUESTIONS:
        return lambda scope: float(scope.ask(name, *(one(scope) for one in arguments)))
    raise Unrunnable
