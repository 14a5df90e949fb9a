"""Which of a callable's parameters get the operands, and which the tables of a quantised product."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from . import _abi


class Table(NamedTuple):
    feature: int
    names: tuple[str, ...]  # ours, then PyTorch's


TABLES = {
    _abi.A_SCALE: Table(_abi.TAKES_SCALES, ("a_scale", "scale_a")),
    _abi.B_SCALE: Table(_abi.TAKES_SCALES, ("b_scale", "scale_b")),
    _abi.A_ZERO: Table(_abi.TAKES_ZEROS, ("a_zero",)),
    _abi.B_ZERO: Table(_abi.TAKES_ZEROS, ("b_zero",)),
    _abi.A_TENSOR_SCALE: Table(_abi.TAKES_TENSOR_SCALES, ("a_tensor_scale",)),
    _abi.B_TENSOR_SCALE: Table(_abi.TAKES_TENSOR_SCALES, ("b_tensor_scale",)),
}
_ROLES = {name: role for role, table in TABLES.items() for name in table.names}


class Parameters:
    def __init__(self, fn: Callable[..., Any]) -> None:
        try:
            parameters = list(inspect.signature(fn).parameters.values())
        except ValueError:  # written in C, like torch.matmul
            parameters = []
        positional = [p for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
        self._fn = fn
        self._positional = [p.name for p in positional if p.default is p.empty]
        self._tables = [p for p in parameters if p.name in _ROLES]
        self.plain_count = max(2, sum(name not in _ROLES for name in self._positional))
        self.features = sum({TABLES[_ROLES[p.name]].feature for p in self._tables})

    def objection_to(self, roles: set[int]) -> str | None:
        """Why fn cannot compute a product that has these tables."""
        if lacking := sorted(roles - {_ROLES[p.name] for p in self._tables}):
            names = " and ".join(TABLES[role].names[0] for role in lacking)
            return f"the operands come with {names}, for which fn has no parameter"
        required = [p.name for p in self._tables if p.default is p.empty]
        if required and not roles:
            return f"fn takes {required[0]}, but the operands are not quantised: state recipe="
        return None

    def call(self, plain: list[Any], tables: dict[int, Any]) -> Any:
        """A table that the product lacks keeps its default, or else is None."""
        remaining = iter(plain)
        arguments = [tables.get(_ROLES[x]) if x in _ROLES else next(remaining) for x in self._positional]
        keywords = {
            p.name: tables.get(_ROLES[p.name])
            for p in self._tables
            if p.name not in self._positional and (_ROLES[p.name] in tables or p.default is p.empty)
        }
        return self._fn(*arguments, *remaining, **keywords)
