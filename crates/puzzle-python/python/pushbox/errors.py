"""What is raised, and what is warned of."""


class ParseError(ValueError):
    """A puzzle could not be read."""

    line: int
    """The line of the fault, from 1."""
    column: int
    """Its column, from 1."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.line, self.column = line, column

    def __str__(self) -> str:
        return str(self.args[0])


class PuzzleWarning(UserWarning):
    """Something odd was read all the same, or a conversion left something out."""
