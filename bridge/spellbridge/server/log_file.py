"""The daemon's log. The journal records what was played; this records only what happened around it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import structlog


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    """Not to the terminal: on Windows, selecting text there blocks every write, which would stop the game."""
    handler = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    logger = logging.Logger("spellbridge")
    logger.addHandler(handler)
    # JSON keeps a name with a line break in it on one line.
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
        logger_factory=lambda: logger,
    )
    # It would quote malformed requests, whose addresses may hold a token.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    # On a full disk the game matters, and the log does not.
    logging.raiseExceptions = False
    try:
        yield
    finally:
        with suppress(OSError):
            handler.close()
