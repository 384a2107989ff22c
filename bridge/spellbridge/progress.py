"""How long work, such as an upgrade or an import, tells whoever started it how far it has got."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the step's name and the part of it that is done, from 0 to 1. It may raise to stop the work."""


def unreported(step: str, done: float) -> None:
    """For work that nobody watches."""
