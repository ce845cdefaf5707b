import pytest

from tests.server.serving import Server

# So that a failed comparison there shows what differs.
pytest.register_assert_rewrite("tests.api.transports")


@pytest.fixture(scope="package")
def both(tmp_path_factory, shared_cache):
    """A server and an app. Every test's requests go to both, so they have the same history."""
    from tests.api.transports import Both

    home = tmp_path_factory.mktemp("api")
    (home / "cache").symlink_to(shared_cache, target_is_directory=True)
    with Server(home=home) as server:
        yield Both(server)
