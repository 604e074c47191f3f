"""From the text of an expression to a tree, by way of cel-python's parser.

That parser knows no optional syntax and misreads some literals and names, so it is given only the
skeleton: one token a line, every name as `x`, every literal as `0`, and no `?` marks. The line
number of what it returns leads back to the real token.
"""

import math
import re
from typing import Any, NamedTuple

from celpy.celparser import CELParseError, CELParser

from vmgate.cel.errors import CompileError
from vmgate.cel.values import MAX_INT, MAX_UINT, UInt

MAX_LENGTH = 100_000
MAX_DEPTH = 100
TOO_DEEP = "the expression is nested too deeply"

_TOKEN = re.compile(
    r"""(?P<space>[\t\n\f\r ]+|//[^\n]*)
    |(?P<raw>(?:[bB]?[rR]|[rR][bB])(?:"{3}.*?"{3}|'{3}.*?'{3}|"[^"\n\r]*"|'[^'\n\r]*'))
    |(?P<text>[bB]?(?:"{3}(?:\\.|[^\\])*?"{3}|'{3}(?:\\.|[^\\])*?'{3}
        |"(?:\\.|[^\\"\n\r])*+"|'(?:\\.|[^\\'\n\r])*+'))
    |(?P<double>\d*+\.\d+(?:[eE][+-]?\d+)?|\d++[eE][+-]?\d+)
    |(?P<integer>(?:0x[0-9a-fA-F]+|\d+)[uU]?)
    |(?P<word>(?:true|false|null)\b)
    |(?P<symbol>in\b|&&|\|\||[=!<>]=|[-+*/%!<>?:.,()\[\]{}])
    |(?P<name>[A-Za-z_]\w*|(?<=[.?])`[\w./ -]+`)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ESCAPE = re.compile(
    r"\\(?:[0-3][0-7]{2}|[xX][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)|[^\\]+", re.DOTALL
)
_SIMPLE_ESCAPES = dict(zip("abfnrtv\\?\"'`", "\a\b\f\n\r\t\v\\?\"'`", strict=True))
_WORDS = {"true": True, "false": False, "null": None}
_LOGIC = {"conditionalor": "||", "conditionaland": "&&"}


class Token(NamedTuple):
    kind: str
    text: str
    source: str
    offset: int

    def error(self, message: str) -> CompileError:
        before = self.source[: self.offset]
        return CompileError(message, before.count("\n") + 1, len(before) - before.rfind("\n"))


class SyntaxNode(NamedTuple):
    """`op` is an operator's symbol or a word, and `value` a constant or a name.

    The `?` before a list item, or before the key of a map entry, is a node "?" around the value.
    """

    op: str
    token: Token
    args: tuple["SyntaxNode", ...] = ()
    value: Any = None


def parse(source: str) -> SyntaxNode:
    if len(source) > MAX_LENGTH:
        raise CompileError(f"the expression is longer than {MAX_LENGTH:,} characters")
    tokens, marks = _without_marks(_tokenize(source))
    skeleton = [{"symbol": token.text, "name": "x"}.get(token.kind, "0") for token in tokens]
    try:
        tree = CELParser().parse("\n".join([*skeleton, ""]))
    except CELParseError as error:
        if getattr(getattr(error.__context__, "token", None), "type", None) == "$END":
            end = Token("end", "", source, len(source.rstrip()))
            raise end.error("the expression is incomplete") from None
        raise _unexpected(tokens[(error.line or 1) - 1]) from None
    root = _Converter(tokens, marks).convert(tree, 0)
    if marks:
        raise _unexpected(marks[min(marks)])
    return root


def _unexpected(token: Token) -> CompileError:
    return token.error(f"unexpected {token.text[:40]!r}")


def _tokenize(source: str) -> list[Token]:
    tokens, offset = [], 0
    while offset < len(source):
        found = _TOKEN.match(source, offset)
        if not found:
            token = Token("symbol", source[offset], source, offset)
            raise token.error("unclosed string") if token.text in "'\"" else _unexpected(token)
        if found.lastgroup != "space":
            tokens.append(Token(found.lastgroup or "", found[0], source, offset))
        offset = found.end()
    return tokens


def _without_marks(tokens: list[Token]) -> tuple[list[Token], dict[int, Token]]:
    """Drop trailing commas, and move each optional `?` to the index of the token after it."""
    kept: list[Token] = []
    marks: dict[int, Token] = {}
    texts = ["", *(token.text for token in tokens), ""]
    for before, token, after in zip(texts, tokens, texts[2:], strict=False):
        if token.text == "?" and before in (".", "[", "{", ","):
            marks[len(kept)] = token
        elif token.text != "," or after not in ("]", "}") or before in ("[", "{", ","):
            kept.append(token)
    return kept, marks


class _Converter:
    def __init__(self, tokens: list[Token], marks: dict[int, Token]) -> None:
        self.tokens = tokens
        self.marks = marks

    def convert(self, tree: Any, depth: int) -> SyntaxNode:
        tree = _innermost(tree)
        token, children = self.tokens[tree.meta.line - 1], tree.children
        if depth > MAX_DEPTH:
            raise token.error(TOO_DEEP)

        def converted(*trees: Any) -> tuple[SyntaxNode, ...]:
            return tuple([self.convert(each, depth + 1) for each in trees])

        match str(tree.data):
            case "literal":
                return SyntaxNode("constant", token, value=_literal(token))
            case "ident" | "dot_ident":
                name = self.tokens[children[0].line - 1]
                return SyntaxNode("name", name, value=name.text)
            case "expr":
                return SyntaxNode("?:", token, converted(*children))
            case "conditionalor" | "conditionaland":
                return SyntaxNode(_LOGIC[tree.data], token, converted(*_chain(tree)))
            case "relation" | "addition" | "multiplication":
                symbol = self.tokens[children[0].meta.end_line - 1]
                return SyntaxNode(
                    symbol.text, symbol, converted(children[0].children[0], children[1])
                )
            case "unary":
                operand = self.tokens[children[1].meta.line - 1]
                if token.text == "-" and operand.kind in ("integer", "double"):
                    return self.negative(token, children[1], depth)
                return SyntaxNode(
                    "!" if token.text == "!" else "negate", token, converted(children[1])
                )
            case "member_dot":
                name = self.tokens[children[1].line - 1]
                op = ".?" if self.marks.pop(children[1].line - 1, None) else "."
                return SyntaxNode(op, name, converted(children[0]), name.text)
            case "member_index":
                op = "[?]" if self.is_marked(children[1]) else "[]"
                return SyntaxNode(op, token, converted(*children))
            case "member_dot_arg":
                name = self.tokens[children[1].line - 1]
                return SyntaxNode("method", name, converted(children[0], *_items(tree)), name.text)
            case "ident_arg" | "dot_ident_arg":
                name = self.tokens[children[0].line - 1]
                return SyntaxNode("function", name, converted(*_items(tree)), name.text)
            case "list_lit":
                items = [self.entry(item, item, depth) for item in _items(tree)]
                return SyntaxNode("list", token, tuple(items))
            case "map_lit":
                parts: list[SyntaxNode] = []
                for key, value in zip(_items(tree)[::2], _items(tree)[1::2], strict=True):
                    parts += (*converted(key), self.entry(key, value, depth))
                return SyntaxNode("map", token, tuple(parts))
        raise token.error("messages cannot be constructed: use a map")

    def negative(self, sign: Token, tree: Any, depth: int) -> SyntaxNode:
        """The sign belongs to the literal, or the least int could not be written."""
        index = tree.meta.line - 1
        self.tokens[index] = self.tokens[index]._replace(
            text="-" + self.tokens[index].text, offset=sign.offset
        )
        return self.convert(tree, depth + 1)

    def entry(self, start: Any, value: Any, depth: int) -> SyntaxNode:
        node = self.convert(value, depth + 1)
        return SyntaxNode("?", node.token, (node,)) if self.is_marked(start) else node

    def is_marked(self, tree: Any) -> bool:
        return self.marks.pop(tree.meta.line - 1, None) is not None


def _innermost(tree: Any) -> Any:
    """Skip the levels of precedence, and the brackets, that hold only one thing."""
    while len(tree.children) == 1 and tree.data not in (
        *("literal", "ident", "dot_ident", "ident_arg", "dot_ident_arg"),
        *("list_lit", "map_lit", "member_object"),
    ):
        tree = tree.children[0]
    return tree


def _chain(tree: Any) -> list[Any]:
    operands = []
    while len(tree.children) == 2:
        tree, last = tree.children
        operands.append(last)
    return [tree, *reversed(operands)]


def _items(tree: Any) -> list[Any]:
    last = tree.children[-1] if tree.children else None
    return list(getattr(last, "children", ()))


def _literal(token: Token) -> Any:
    if token.kind == "word":
        return _WORDS[token.text]
    if token.kind in ("raw", "text"):
        return _string(token)
    if token.kind == "double":
        if math.isfinite(float(token.text)):
            return float(token.text)
    elif len(token.text) < 100:
        digits = token.text.rstrip("uU")
        number = int(digits, 16 if "x" in digits else 10)
        if digits != token.text and 0 <= number <= MAX_UINT:
            return UInt(number)
        if digits == token.text and -MAX_INT - 1 <= number <= MAX_INT:
            return number
    raise token.error("the number is out of range")


def _string(token: Token) -> str | bytes:
    quoted = token.text.lstrip("bBrR")
    is_bytes = "b" in token.text.removesuffix(quoted).lower()
    width = 3 if quoted[:3] in ('"""', "'''") else 1
    body = quoted[width:-width]
    data = bytearray()
    try:
        for piece in [body] if token.kind == "raw" else _ESCAPE.findall(body):
            if token.kind == "raw" or piece[0] != "\\":
                data += piece.encode()
            elif len(piece) == 2:
                data += _SIMPLE_ESCAPES[piece[1]].encode()
            else:
                code = int(piece[1:], 8) if piece[1].isdigit() else int(piece[2:], 16)
                data += bytes([code]) if is_bytes and len(piece) == 4 else chr(code).encode()
    except (KeyError, ValueError, OverflowError):
        raise token.error("invalid escape in a string: double the backslash") from None
    return bytes(data) if is_bytes else data.decode()
