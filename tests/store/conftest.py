import pytest


@pytest.fixture
def room(sql_room):
    """These tests look inside the database."""
    return sql_room
