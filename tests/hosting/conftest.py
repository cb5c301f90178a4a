import pytest

from tests.faults.saloon import open_town


@pytest.fixture
async def town():
    """With the bot not yet started."""
    async with open_town() as town:
        yield town
