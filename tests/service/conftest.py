from copy import copy
from itertools import count

import pytest
from service_databases import Cluster, Postgres, Sqlite, postgres_programs
from service_harness import Server, serve_command
from service_proxy import Proxy

KINDS = ["sqlite", "postgres"]


@pytest.fixture(scope="session")
def cluster():
    cluster = Cluster(postgres_programs() or pytest.skip("needs PostgreSQL"))
    yield cluster
    cluster.remove()


def new_database(request, folder):
    if request.param == "sqlite":
        return Sqlite(folder)
    database = Postgres(request.getfixturevalue("cluster"))
    request.addfinalizer(database.discard)
    return database


@pytest.fixture(params=KINDS)
def database(request, tmp_path):
    """An empty database of each kind."""
    return new_database(request, tmp_path)


@pytest.fixture
def start(binary, database, tmp_path):
    """Starts servers on `database` with these flags, and ends them after the test."""
    servers, numbers = [], count()

    def start(*flags, on=database, **options):
        log = tmp_path / f"{next(numbers)}.log"
        servers.append(Server(serve_command(binary, on, *flags), log, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def elsewhere(request):
    """Gives a server as a client at another address of loopback sees it."""

    def elsewhere(server, source="127.0.0.2"):
        proxy, seen = Proxy(int(server.address.split(":")[1]), source), copy(server)
        request.addfinalizer(proxy.close)
        seen.address = f"127.0.0.1:{proxy.port}"
        seen.channel = seen.connect()
        request.addfinalizer(seen.channel.close)
        return seen

    return elsewhere


@pytest.fixture
def replicas(start, database):
    """Two servers on one database. SQLite takes only one, which then stands for both."""
    first = start()
    return first, start() if database.kind == "postgres" else first


@pytest.fixture(scope="module", params=KINDS)
def server(request, binary, tmp_path_factory):
    """A server with default settings on each kind of database, which a module's tests share."""
    folder = tmp_path_factory.mktemp("server")
    server = Server(serve_command(binary, new_database(request, folder)), folder / "log")
    yield server
    server.stop()
    assert "internal error" not in server.log.read_text()
