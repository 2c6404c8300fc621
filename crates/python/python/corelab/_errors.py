from collections.abc import Iterable
from typing import NamedTuple


class Diagnostic(NamedTuple):
    """One error in a warrior's source, as `corelab check --json` gives it. Lines and columns count from 1."""

    code: str
    message: str
    line: int
    column: int
    end_line: int
    end_column: int
    help: str | None


class AssemblyError(ValueError):
    """A warrior has errors, or does not suit the hill. `diagnostics` has them all, in the order of the source."""

    diagnostics: list[Diagnostic]

    def __init__(self, message: str, diagnostics: Iterable[Iterable[object]] = ()) -> None:
        super().__init__(message)
        self.diagnostics = [Diagnostic._make(fields) for fields in diagnostics]
