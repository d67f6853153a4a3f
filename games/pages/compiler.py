"""Has Jinja compile templates to plainer Python, which draws them faster.

Calls and dots are Python's own: nothing can ask for Jinja's context, and `a.b` is never `a["b"]`.
Every value is escaped, whatever `autoescape` says.
"""

from collections import defaultdict
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_escaped = lru_cache(maxsize=4096, typed=True)(escape)
ESCAPERS: defaultdict[type, Callable[[Any], str]] = defaultdict(
    lambda: escape, {Markup: str.__str__, int: str, str: _escaped}
)
"""By type, and for the usual ones with no call into Python."""


def as_html(value: object) -> str:
    return ESCAPERS[type(value)](value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import ESCAPERS")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("ESCAPERS[type(shown := ")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")](shown)")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.write("(")
        self.visit(node.node, frame)
        self.write(f").{node.attr}")


class PlainEnvironment(Environment):
    code_generator_class = _Generator

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a chain of maps, which every drawing would flatten again."""
        return {**self.globals, **(d or {})}
