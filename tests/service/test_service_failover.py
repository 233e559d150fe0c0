"""PostgreSQL's primary goes silent or moves, and the server follows it unaided."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from types import SimpleNamespace

import grpc
import pytest
from service_databases import Cluster
from service_harness import events_of, eventually, refusal_to_start, refused
from service_proxy import Proxy

# More than a replica has connections, so that every one of them is caught in the middle of a call.
CALLERS = 24
LISTENERS = (
    "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query ~ '^LISTEN'"
)

pytestmark = pytest.mark.parametrize("database", ["postgres"], indirect=True)


@pytest.fixture
def proxy(cluster):
    with closing(Proxy(cluster.port)) as proxy:
        yield proxy


def at(database, *ports, query=""):
    hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
    url = database.url.replace(f"127.0.0.1:{database.cluster.port}", hosts)
    return SimpleNamespace(url=f"{url}?{query}")


@contextmanager
def constantly_read(hosted):
    stop, warm = threading.Event(), threading.Barrier(CALLERS + 1)

    def read():
        eventually(lambda: hosted.ask("GetGame"), despite="UNAVAILABLE")
        warm.wait()
        while not stop.is_set():
            with suppress(grpc.RpcError):
                hosted.ask("GetGame")

    with ThreadPoolExecutor(CALLERS) as pool:
        for _ in range(CALLERS):
            pool.submit(read)
        try:
            warm.wait()
            yield
        finally:
            stop.set()


def test_the_pool_and_the_listener_recover_when_their_connections_go_silent(start, database, proxy):
    server = start(on=at(database, proxy.port))
    hosted = server.create()
    watched = events_of(hosted.watch(after_version=0))
    old_listener = eventually(lambda: database.sql(LISTENERS))
    with constantly_read(hosted):
        for _ in range(20):
            hosted.read()
        proxy.go_silent()
        with refused("UNAVAILABLE", "DATABASE_UNAVAILABLE"):
            hosted.play("e4", request_id="a")
        proxy.pass_new_connections()
    told = eventually(lambda: hosted.play("e4", request_id="a"), despite="UNAVAILABLE")
    assert next(watched).game == told
    eventually(server.is_healthy)
    eventually(lambda: set(database.sql(LISTENERS).split()) - {old_listener})
    assert "it has gone silent" in server.log.read_text()


def test_of_several_hosts_the_server_follows_the_one_that_is_promoted(
    binary, tmp_path, request, start, database, proxy
):
    standby = Cluster(database.cluster.programs, standby_of=database.cluster)
    request.addfinalizer(standby.remove)
    alone = at(database, standby.port).url
    query = "target_session_attrs=read-write&connect_timeout=2"
    servers = [
        start(on=at(database, *ports, query=query))
        for ports in [(standby.port, proxy.port), (proxy.port, standby.port)]
    ]
    assert "it is a standby" in refusal_to_start(binary, tmp_path, "--database", alone)
    hosted = servers[0].create()
    hosted.play("e4")
    watched = events_of(hosted.through(servers[1]).watch(after_version=0))
    assert next(watched).version == 1
    sent = database.sql("SELECT pg_current_wal_lsn()")
    eventually(lambda: standby.psql(alone, f"SELECT pg_last_wal_replay_lsn() >= '{sent}'") == "t")

    proxy.go_silent()
    standby.promote()
    told = eventually(lambda: hosted.play("e5", request_id="a"), despite="UNAVAILABLE")
    assert next(watched).game == told
    assert standby.psql(alone, "SELECT version FROM games") == "2"
    assert database.sql("SELECT version FROM games") == "1"


def test_read_write_refuses_a_primary_that_is_read_only(binary, tmp_path, database):
    url = f"{database.url}?target_session_attrs=read-write"
    with database.unwritable():
        assert "it is read-only" in refusal_to_start(binary, tmp_path, "--database", url)
