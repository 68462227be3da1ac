"""Scenarios take `routes` and no other argument, because tests/conformance/record.py also runs them."""

import pytest

from tests.conformance.routes import Routes


@pytest.fixture
def routes():
    return Routes()
