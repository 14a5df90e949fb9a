"""What a command gives back."""

from dataclasses import dataclass
from typing import Any


class MachineError(RuntimeError):
    """The machine could not do the job: no GPU, no memory or no compiler."""


@dataclass(frozen=True, repr=False)
class Result:
    """True only if all is well. Indexing reads the document."""

    status: int  # the command line's exit status: 0 all is well, 1 a finding, 4 inconclusive
    document: dict[str, Any]  # what --json prints
    text: str  # what the terminal shows

    @property
    def verdict(self) -> str | None:
        return self.document.get("verdict")

    @property
    def causes(self) -> list[str]:
        """Most likely first."""
        return [finding["cause"] for finding in self.document.get("findings", [])]

    def assert_ok(self) -> "Result":
        """Raises AssertionError with the diagnosis on a finding, and on an inconclusive result."""
        __tracebackhide__ = True
        if not self:
            raise AssertionError(self.text)
        return self

    def __bool__(self) -> bool:
        return self.status == 0

    def __getitem__(self, key: str) -> Any:
        return self.document[key]

    def __repr__(self) -> str:
        return self.text
