"""Reads a Go template into a tree, and refuses what Go's text/template refuses to parse."""

import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn

DEEPEST = 50  # blocks and parentheses within each other


class TemplateError(Exception):
    """A reason why a template fails. It never quotes the template, which may be secret."""

    def __init__(self, offset: int, cause: str, remedy: str = "") -> None:
        super().__init__(cause)
        self.offset = offset
        self.cause = cause
        self.remedy = remedy


class TooDeep(Exception):
    pass


class Operand(NamedTuple):
    kind: str  # that of its token, or `group` for parentheses
    text: str
    offset: int
    fields: tuple[str, ...] = ()
    group: "Pipeline | None" = None


class Pipeline(NamedTuple):
    commands: list[list[Operand]]
    variables: tuple[str, ...] = ()  # those that take its value
    declares: bool = False


class Verbatim(NamedTuple):
    offset: int
    text: str


class Action(NamedTuple):
    """What stands between braces, with all up to its `end` if it has one."""

    offset: int
    keyword: str  # empty for a plain pipeline
    pipeline: Pipeline | None = None
    body: "tuple[Node, ...]" = ()
    otherwise: "tuple[Node, ...]" = ()


Node = Verbatim | Action


class _Token(NamedTuple):
    kind: str
    text: str
    offset: int
    is_spaced: bool = False  # white space precedes it


_SPACE = " \t\r\n"
_KEYWORDS = (
    "block",
    "break",
    "continue",
    "define",
    "else",
    "end",
    "if",
    "range",
    "template",
    "with",
)
_CONSTANTS = ("bool", "dot", "nil", "number", "string")
_WORD_ENDS = r"(?=[ \t\r\n.,|:()]|\}\})"
_OPENING = re.compile(r"\{\{(-[ \t\r\n])?")
_COMMENT = re.compile(r"/\*(?:(?!\*/).)*+\*/([ \t\r\n]-)?\}\}", re.DOTALL)
_TOKEN = re.compile(
    rf"""(?P<close>[ \t\r\n]-\}}\}}|\}}\}})
    |(?P<space>[ \t\r\n])
    |(?P<string>"(?:[^"\\\n]|\\.)*+"|`[^`]*+`)
    |(?P<number>'(?:[^'\\\n]|\\[^\n][0-9a-fA-F]*+)'|[-+]?\.?[0-9](?:[eEpP][-+]|[\w.])*+)
    |(?P<variable>\$\w*+{_WORD_ENDS})
    |(?P<field>\.\w++{_WORD_ENDS})
    |(?P<dot>\.{_WORD_ENDS})
    |(?P<function>\w++{_WORD_ENDS})
    |(?P<mark>:=|[=|(),])""",
    re.VERBOSE,
)
_NUMBER = re.compile(
    r"'.*|[-+]?(?:0[xX][\w.+-]+|0[oO][0-7_]+|0[bB][01_]+|[\d_]*\.?[\d_]*(?:[eE][-+]?[\d_]+)?)i?"
)
_QUOTED = re.compile(
    r'"(?:[^\\]|\\(?:[abfnrtv\\"]|[0-3][0-7]{2}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}))*"'
)


def parse(text: str) -> tuple[Node, ...]:
    """Raises TemplateError for bad syntax. It does not look up the names of functions."""
    parser = _Parser(text)
    nodes, closer = parser.nodes(depth=0, in_range=False)
    if closer.kind != "eof":
        raise TemplateError(closer.offset, f"has an `{closer.text}` with no block to belong to")
    return nodes


def operands(nodes: tuple[Node, ...]) -> Iterator[Operand]:
    """Gives every operand of a tree, in the order of the text."""
    for node in nodes:
        if isinstance(node, Action):
            yield from _operands_in(node.pipeline)
            yield from operands(node.body + node.otherwise)


def _operands_in(pipeline: Pipeline | None) -> Iterator[Operand]:
    for command in pipeline.commands if pipeline else ():
        for operand in command:
            yield operand
            yield from _operands_in(operand.group)


def _tokens(text: str) -> Iterator[_Token]:
    at = 0
    while opening := _OPENING.search(text, at):
        before = text[at : opening.start()]
        yield _Token("text", before.rstrip(_SPACE) if opening[1] else before, at)
        if comment := _COMMENT.match(text, opening.end()):
            at, trims = comment.end(), bool(comment[1])
        else:
            yield _Token("open", "{{", opening.start())
            for token in _action_tokens(text, opening):
                yield token
            at, trims = token.offset + len(token.text), token.text != "}}"
        while trims and at < len(text) and text[at] in _SPACE:
            at += 1
    yield _Token("text", text[at:], at)
    yield _Token("eof", "", len(text))


def _action_tokens(text: str, opening: re.Match[str]) -> Iterator[_Token]:
    at, kind = opening.end(), ""
    while kind != "close":
        match = _TOKEN.match(text, at)
        if match is None:
            raise _unreadable(text, opening.start(), at)
        is_spaced, kind, word = kind == "space", str(match.lastgroup), match[0]
        if kind == "mark" or (kind == "function" and word in (*_KEYWORDS, "nil")):
            kind = word
        elif kind == "function" and word in ("true", "false"):
            kind = "bool"
        elif kind == "number" and not _NUMBER.fullmatch(word):
            raise TemplateError(at, "has a malformed number", "put an address in double quotes")
        elif word[0] == '"' and not _QUOTED.fullmatch(word):
            raise TemplateError(at, "has a string with an unknown escape", "double the backslash")
        if kind != "space":
            yield _Token(kind, word, at, is_spaced)
        at = match.end()


def _unreadable(text: str, opening: int, at: int) -> TemplateError:
    if text.find("}}", at) < 0:
        return TemplateError(opening, "has a `{{` that is never closed")
    if text.startswith(("&quot;", "&#34;"), at):
        remedy = "write plain quotes, since the template is rendered before the XML is read"
        return TemplateError(at, "has an XML entity in place of a quote", remedy)
    if text[at] in "\"`'":
        return TemplateError(at, "has a malformed string", "put a string in double quotes")
    return TemplateError(at, "has a character that cannot stand between `{{` and `}}`")


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens = list(_tokens(text))[::-1]
        self._variables = ["$"]

    def nodes(self, depth: int, in_range: bool) -> tuple[tuple[Node, ...], _Token]:
        """Reads up to an `end`, an `else` or the end of the text, and gives that token too."""
        if depth > DEEPEST:
            raise TooDeep
        nodes: list[Node] = []
        while (token := self._tokens.pop()).kind != "eof":
            if token.kind == "text":
                nodes.append(Verbatim(token.offset, token.text))
            elif closer := self._take("end", "else"):
                return tuple(nodes), closer
            else:
                nodes.append(self._action(token.offset, depth, in_range))
        return tuple(nodes), token

    def _action(self, offset: int, depth: int, in_range: bool) -> Action:
        keyword = token.kind if (token := self._take(*_KEYWORDS)) else ""
        if keyword in ("if", "range", "with"):
            return self._branches(offset, keyword, depth + 1, in_range)
        if keyword in ("break", "continue"):
            if not in_range:
                raise TemplateError(offset, f"has a `{keyword}` outside a `range`")
            self._expect("close")
            return Action(offset, keyword)
        if keyword:
            return self._named(offset, keyword, depth)
        return Action(offset, "", self._pipeline("close", depth))

    def _branches(self, offset: int, keyword: str, depth: int, in_range: bool) -> Action:
        outer = len(self._variables)
        pipeline = self._pipeline("close", depth, most_variables=1 + (keyword == "range"))
        body, closer = self.nodes(depth, in_range or keyword == "range")
        otherwise: tuple[Node, ...] = ()
        if closer.kind == "else" and keyword != "range" and self._take(keyword):
            otherwise = (self._branches(closer.offset, keyword, depth + 1, in_range),)
        else:
            if closer.kind == "else":
                self._expect("close")
                otherwise, closer = self.nodes(depth, in_range)
            self._end(offset, keyword, closer)
        del self._variables[outer:]
        return Action(offset, keyword, pipeline, body, otherwise)

    def _named(self, offset: int, keyword: str, depth: int) -> Action:
        """Reads a `define`, a `block` or a `template`."""
        if keyword == "define" and depth:
            raise TemplateError(offset, "has a `define` inside a block")
        self._expect("string")
        pipeline = None
        if keyword == "define":
            self._expect("close")
        elif keyword == "block" or not self._take("close"):
            pipeline = self._pipeline("close", depth)
        if keyword == "template":
            return Action(offset, keyword, pipeline)
        outer, self._variables = self._variables, ["$"]
        body, closer = self.nodes(depth + 1, in_range=False)
        self._end(offset, keyword, closer)
        self._variables = outer
        return Action(offset, keyword, pipeline, body)

    def _end(self, offset: int, keyword: str, closer: _Token) -> None:
        if closer.kind != "end":
            raise TemplateError(offset, f"lacks the `end` of this `{keyword}`")
        self._expect("close")

    def _pipeline(self, closer: str, depth: int, most_variables: int = 1) -> Pipeline:
        if depth > DEEPEST:
            raise TooDeep
        variables, declares = self._assigned(most_variables)
        commands: list[list[Operand]] = []
        while not (commands and self._take(closer)):
            command = [self._operand(depth)]
            if commands and command[0].kind in _CONSTANTS:
                raise TemplateError(command[0].offset, "pipes a value into a constant")
            while not self._take("|") and self._tokens[-1].kind != closer:
                if not self._tokens[-1].is_spaced:
                    self._refuse()
                command.append(self._operand(depth))
            commands.append(command)
        return Pipeline(commands, variables, declares)

    def _assigned(self, most: int) -> tuple[tuple[str, ...], bool]:
        for count in range(1, most + 1):
            ahead = self._tokens[: -2 * count - 1 : -1]
            kinds = [token.kind for token in ahead]
            if kinds[:-1] == ["variable", ",", "variable"][: 2 * count - 1] and kinds[-1] in (
                ":=",
                "=",
            ):
                del self._tokens[-2 * count :]
                names = tuple(token.text for token in ahead[::2])
                self._variables += names
                return names, kinds[-1] == ":="
        return (), False

    def _operand(self, depth: int) -> Operand:
        token = self._take("(", "field", "function", "variable", *_CONSTANTS) or self._refuse()
        if token.kind == "variable" and token.text not in self._variables:
            raise TemplateError(token.offset, "reads a variable that is not declared")
        group = self._pipeline(")", depth + 1) if token.kind == "(" else None
        fields = [token.text[1:]] if token.kind == "field" else []
        while self._tokens[-1].kind == "field" and not self._tokens[-1].is_spaced:
            if token.kind in _CONSTANTS:
                self._refuse()
            fields.append(self._tokens.pop().text[1:])
        return Operand(
            "group" if group else token.kind, token.text, token.offset, tuple(fields), group
        )

    def _take(self, *kinds: str) -> _Token | None:
        return self._tokens.pop() if self._tokens[-1].kind in kinds else None

    def _expect(self, kind: str) -> _Token:
        return self._take(kind) or self._refuse()

    def _refuse(self) -> NoReturn:
        token = self._tokens[-1]
        cause = "has an action that ends too early" if token.kind == "close" else "has bad syntax"
        raise TemplateError(token.offset, cause)
