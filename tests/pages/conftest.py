"""Fixtures for the pages' tests."""

from tests.pages.console import console  # noqa: F401
from tests.pages.overlay import overlay  # noqa: F401
