"""Which parts of its variables an expression can depend on."""

from collections.abc import Mapping

from vmgate.cel.compiler.syntax import SyntaxNode

Path = tuple[str, ...]

_MAX_ALIASES = 32


def find_reads(root: SyntaxNode, variables: Mapping[str, str]) -> list[Path]:
    """`variables` maps the resolver's names back to the declared ones."""
    tracer = _Tracer({numbered: {(name,)} for numbered, name in variables.items()})
    tracer.use(root)
    passed_through = {path[:-1] for path in tracer.reached}
    return sorted(tracer.used | (tracer.reached - passed_through))


class _Tracer:
    def __init__(self, aliases: dict[str, set[Path]]) -> None:
        self.aliases = aliases
        self.reached: set[Path] = set()
        self.used: set[Path] = set()

    def use(self, *nodes: SyntaxNode) -> None:
        """These values go where they cannot be followed, so all of each one counts."""
        for node in nodes:
            paths = self.follow(node)
            self.used |= paths

    def follow(self, node: SyntaxNode) -> set[Path]:
        """The paths whose value this node may yield."""
        paths = self.candidates(node)
        self.reached |= paths
        if len(paths) > _MAX_ALIASES:
            self.used |= paths
            return set()
        return paths

    def candidates(self, node: SyntaxNode) -> set[Path]:
        args = node.args
        match node.op:
            case "variable":
                return self.aliases[node.value]
            case "[]" | "[?]":
                self.use(args[1])
                is_field = args[1].op == "constant" and type(args[1].value) is str
                step = args[1].value if is_field else "*"
                return {(*path, step) for path in self.follow(args[0])}
            case "value" | "or" | "orValue":
                return set().union(*map(self.follow, args))
            case "?:":
                self.use(args[0])
                return self.follow(args[1]) | self.follow(args[2])
            case "bind" | "optMap" | "optFlatMap":
                self.aliases[node.value] = self.follow(args[0])
                return self.follow(args[1])
            case "+":
                operands = self.follow(args[0]) | self.follow(args[1])
                self.used |= operands
                return operands
            case "loop":
                containers = self.follow(args[0])
                *keys, item = node.value.variables
                self.aliases |= {key: set() for key in keys}
                self.aliases[item] = {(*path, "*") for path in containers}
                self.reached |= self.aliases[item]
                self.use(*args[1:])
                return containers if node.value.macro in ("filter", "sortBy") else set()
        self.use(*args)
        return set()
