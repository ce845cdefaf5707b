import pytest

from tests.server.serving import Server


@pytest.fixture(scope="package")
def server(_never_the_real_home):
    """One server for the tests that do it no harm, in the home that the whole run shares."""
    with Server(home=_never_the_real_home, limits={"patience": 3600}) as server:
        server.home = _never_the_real_home
        yield server
