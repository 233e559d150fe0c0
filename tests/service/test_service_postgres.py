"""A connection string means what it means to libpq, which psql shows. Roles, encodings, poolers."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest
from service_databases import Cluster, pooler, postgres_programs
from service_harness import (
    PATIENCE,
    at_once,
    environment,
    program,
    refusal_to_start,
    refused,
    self_signed,
)

SECRET = "kept-out-of-every-message"

pytestmark = pytest.mark.parametrize("database", ["postgres"], indirect=True)


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """A cluster that takes only TLS, with a certificate for 127.0.0.1, and a stranger's."""
    right, wrong = (self_signed(tmp_path_factory.mktemp("certificate")) for _ in range(2))
    cluster = Cluster(postgres_programs() or pytest.skip("needs PostgreSQL"))
    try:
        (cluster.folder / "data/pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 password")
        cluster.offer_tls(*right)
        yield SimpleNamespace(cluster=cluster, right=str(right[0]), wrong=str(wrong[0]))
    finally:
        cluster.remove()


def url_and_settings(tls, tmp_path, query, variables):
    url = f"{tls.cluster.url('postgres')}?{query.format(**vars(tls))}"
    settings = {name: text.format(**vars(tls)) for name, text in variables.items()}
    if root := settings.pop("~/.postgresql/root.crt", None):
        (tmp_path / ".postgresql").mkdir()
        shutil.copy(root, tmp_path / ".postgresql/root.crt")
    return url, settings | {"HOME": str(tmp_path)}


def libpq_connects(tls, url, settings):
    command = [tls.cluster.programs / "psql", "--no-psqlrc", "--command=SELECT 1", url]
    env = environment(**settings)
    return subprocess.run(command, env=env, capture_output=True, timeout=PATIENCE).returncode == 0


@pytest.mark.parametrize(
    ("query", "variables"),
    [
        ("", {}),
        ("sslmode=allow", {}),
        ("client_encoding=utf8", {}),
        ("sslmode=require", {}),
        ("ssl=true&channel_binding=prefer&keepalives_idle=30&application_name=a%20b", {}),
        ("sslmode=require&sslrootcert={right}&host=localhost", {}),
        ("sslmode=verify-ca&sslrootcert={right}&host=localhost", {}),
        ("sslmode=verify-full&sslrootcert={right}", {"PGSSLROOTCERT": "{wrong}"}),
        ("sslmode=verify-full", {"~/.postgresql/root.crt": "{right}"}),
        ("host=/missing,127.0.0.1&target_session_attrs=primary", {}),
        ("host=localhost&hostaddr=127.0.0.1", {"PGSSLMODE": "require"}),
    ],
)
def test_what_libpq_connects_to_is_served(start, tls, tmp_path, query, variables):
    url, settings = url_and_settings(tls, tmp_path, query, variables)
    assert libpq_connects(tls, url, settings)
    assert start(on=SimpleNamespace(url=url), env=settings).create().play("e4").version == 1


@pytest.mark.parametrize(
    ("query", "variables", "says"),
    [
        ("sslmode=disable", {}, "no encryption"),
        ("sslmode=require&sslrootcert={wrong}", {}, "invalid peer certificate"),
        ("sslmode=require", {"PGSSLROOTCERT": "{wrong}"}, "invalid peer certificate"),
        ("sslmode=require", {"~/.postgresql/root.crt": "{wrong}"}, "invalid peer certificate"),
        # The system's authorities count for nothing beside the operator's own.
        ("sslmode=verify-ca&sslrootcert={wrong}", {"SSL_CERT_FILE": "{right}"}, "certificate"),
        ("sslmode=verify-ca", {"SSL_CERT_FILE": "{right}"}, "needs sslrootcert"),
        ("sslmode=verify-full&sslrootcert={right}&host=localhost", {}, "not valid for name"),
        ("sslmod=verify-full", {}, '"sslmod" is misspelt'),
        (f"pasword={SECRET}", {}, '"pasword" is misspelt'),
        ("sslmode=verify", {}, "verify-ca or verify-full"),
        ("", {"PGSSLMODE": "verify_full"}, "PGSSLMODE"),
        ("channel_binding=require", {}, "channel_binding"),
        ("", {"PGCHANNELBINDING": "require"}, "PGCHANNELBINDING"),
        ("gssencmode=require", {}, "gssencmode"),
        ("target_session_attrs=standby", {}, "any or primary or read-write"),
        ("port=1,2", {}, "as many entries"),
    ],
)
def test_what_libpq_refuses_is_refused(binary, database, tls, tmp_path, query, variables, says):
    url, settings = url_and_settings(tls, tmp_path, query, variables)
    assert not libpq_connects(tls, url, settings)
    said = refusal_to_start(binary, tmp_path, "--database", url, **settings)
    assert says in said
    assert SECRET not in said
    assert tls.cluster.password not in said


@pytest.mark.parametrize(
    ("url", "says"),
    [
        (f"postgres://127.0.0.1:{{port}}/a?sslpassword={SECRET}", "sslpassword is not supported"),
        ("postgres://127.0.0.1:{port}/a?sslcrl=revoked.pem", "sslcrl"),
        ("postgres://127.0.0.1:{port}/a?ssl_min_protocol_version=TLSv1.3", "only as"),
        (f"postgres://tester:{SECRET}/?{SECRET}@127.0.0.1:{{port}}/a", "write / as %2F"),
        (f"host=127.0.0.1 port={{port}} password=a {SECRET}", "single quotes"),
        (f"host=127.0.0.1 port={{port}} password='{SECRET}", "has no end"),
        (f"host=127.0.0.1 port={{port}} user=nobody password={SECRET}", "authentication failed"),
        (f"Host=127.0.0.1;Password={SECRET}", '"Host" is misspelt'),
        (f"User ID=a;Password={SECRET}", "key=value"),
        (f"tester:{SECRET}@127.0.0.1/a", "key=value"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(binary, database, tmp_path, url, says):
    url = url.format(port=database.cluster.port)
    said = refusal_to_start(binary, tmp_path, "--log-level=trace", "--database", url)
    assert says in said
    assert SECRET not in said
    assert list(tmp_path.iterdir()) == []


def test_the_systems_authorities_are_trusted_on_request(binary, start, tls, tmp_path):
    url = f"{tls.cluster.url('postgres')}?sslrootcert=system"
    assert start(on=SimpleNamespace(url=url), env={"SSL_CERT_FILE": tls.right}).create()
    said = refusal_to_start(binary, tmp_path, "--database", url, SSL_CERT_FILE=tls.wrong)
    assert "invalid peer certificate" in said


def test_the_password_may_come_from_pgpass(start, database, tmp_path):
    password, file = database.cluster.password, tmp_path / "pgpass"
    file.write_text(f"127.0.0.1:{database.cluster.port}:*:tester:{password}\n")
    file.chmod(0o600)
    url = database.url.replace(f":{password}", "")
    assert start(on=SimpleNamespace(url=url), env={"PGPASSFILE": str(file)}).create()
    assert start(on=SimpleNamespace(url=f"{url}?passfile={file}")).create()


@pytest.mark.parametrize(
    ("password", "form"),
    [
        ("a?b", "postgres://odd:a?b@127.0.0.1:{port}/postgres?sslmode=require"),
        ("a+b", "postgres://odd@127.0.0.1:{port}/postgres?password=a+b"),
        ("a@b", "postgres://127.0.0.1:{port}/postgres?user=odd&password=a@b"),
        ("a=b", "host=127.0.0.1 port={port} user=odd password=a=b dbname=postgres"),
        ("a '\\", r" host = 127.0.0.1 port={port} password='a \'\\' user=odd dbname=postgres "),
    ],
)
def test_a_password_is_read_as_libpq_reads_it(start, tls, password, form):
    role = f"DROP ROLE IF EXISTS odd; CREATE ROLE odd LOGIN PASSWORD $${password}$$ IN ROLE tester"
    tls.cluster.psql(tls.cluster.url("postgres"), role)
    start(on=SimpleNamespace(url=tls.cluster.url("postgres"))).stop()
    url = form.format(port=tls.cluster.port)
    assert libpq_connects(tls, url, {})
    hosted = start(on=SimpleNamespace(url=url)).create()
    assert hosted.id in tls.cluster.psql(tls.cluster.url("postgres"), "SELECT id FROM games")


def test_a_socket_needs_no_tls_whatever_the_mode(start, database):
    cluster = database.cluster
    url = f"{database.url}?host={cluster.folder}&sslmode=require"
    assert libpq_connects(database, url, {})
    assert start(on=SimpleNamespace(url=url)).create()


def test_certificates_from_the_manual_serve_unverified_and_otherwise_get_advice(
    binary, request, start, database, tmp_path
):
    """The recipes are those of "Creating Certificates" in PostgreSQL's manual."""
    # Without extensions, OpenSSL writes version 1 up to its release 3.1.
    for command in [
        "req -new -x509 -nodes -out root.crt -keyout root.key -subj /CN=localhost",
        "req -new -nodes -out leaf.csr -keyout leaf.key -subj /CN=tester",
        "x509 -req -in leaf.csr -CA root.crt -CAkey root.key -CAcreateserial -out leaf.crt",
    ]:
        command = [program("openssl"), *command.split()]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    cluster = Cluster(database.cluster.programs)
    request.addfinalizer(cluster.remove)
    rules = cluster.folder / "data/pg_hba.conf"
    rules.write_text("hostssl all all 127.0.0.1/32 password")
    for name in ["root", "leaf"]:
        cluster.offer_tls(tmp_path / f"{name}.crt", tmp_path / f"{name}.key")
        for query in ["", "?sslmode=require"]:
            url = cluster.url("postgres") + query
            assert start(on=SimpleNamespace(url=url)).create().play("e4").version == 1
        url += f"&sslrootcert={tmp_path / 'root.crt'}"
        assert "CA:FALSE" in refusal_to_start(binary, tmp_path, "--database", url)

    shutil.copy(tmp_path / "root.crt", cluster.folder / "data")
    cluster.psql(cluster.url("postgres"), "ALTER SYSTEM SET ssl_ca_file = 'root.crt'")
    rules.write_text("hostssl all all 127.0.0.1/32 cert")
    cluster.crash()
    cluster.start()
    url = f"{cluster.url('postgres')}?sslcert={tmp_path}/leaf.crt&sslkey={tmp_path}/leaf.key"
    assert start(on=SimpleNamespace(url=url)).create()


@pytest.mark.parametrize("settings", ["", "server_round_robin = 1\nmin_pool_size = 2"])
def test_a_pooler_in_transaction_mode_is_refused(binary, database, tmp_path, settings):
    with pooler(database, f"pool_mode = transaction\n{settings}") as url:
        assert "transaction mode" in refusal_to_start(binary, tmp_path, "--database", url)


def test_a_small_pool_serves_behind_a_pooler_in_session_mode(start, database):
    with pooler(database, "pool_mode = session\ndefault_pool_size = 3") as url:
        server = start("--database-connections=3", on=SimpleNamespace(url=url))
        versions = at_once([lambda: server.create().play("e4", "e5").version] * 20)
    assert versions == [2] * 20


def test_a_role_with_only_row_privileges_serves_a_migrated_database(
    binary, tmp_path, start, database
):
    password = database.cluster.password
    database.sql(
        f"CREATE ROLE app LOGIN PASSWORD '{password}'; GRANT USAGE ON SCHEMA public TO app"
    )
    database.sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    as_app = SimpleNamespace(url=database.url.replace("tester", "app"))
    before_migration = refusal_to_start(binary, tmp_path, "--database", as_app.url)
    start().stop()
    database.sql("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO app")
    server = start(on=as_app)
    hosted = server.create()
    assert hosted.play("e4").version == 1
    hosted.ask("DeleteGame", request_id="a")
    assert "permission denied" not in server.log.read_text()
    assert "owner's role" in before_migration


def test_a_latin1_database_refuses_for_good_only_the_text_that_it_cannot_hold(start, database):
    url = database.cluster.create_database("ENCODING LATIN1 TEMPLATE template0")
    server = start(on=SimpleNamespace(url=url))
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "encoding"):
        server.create(players=[{"name": "Łucja"}, {}])
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "encoding"):
        server.call("ListGames", player_name="Łucja")
    kept = server.create(players=[{"name": "Zoë"}, {}])
    assert server.call("ListGames").games == [kept.game]
    assert "not in UTF8" in server.log.read_text()
