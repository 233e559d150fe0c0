"""The commands of docs/operations.md, on databases of our own."""

import json
import os
import re
import subprocess

import pytest
from pages import OPERATIONS, ROOT, blocks, commands
from service_databases import Cluster, Postgres, postgres_programs
from service_harness import Server, environment, program, refused, self_signed

# A new example fails here, until it is given a test.
(
    (CREATE_DATABASE, SERVE_ON_POSTGRES),
    (GRANT_ROWS,),
    (BACK_UP_SQLITE, BACK_UP_POSTGRES),
    (BUILD_IMAGE, EXPORT_KEY, RUN_IMAGE),
) = map(commands, blocks(OPERATIONS.read_text()))


class Shell:
    """A shell in an empty folder, whose servers take a free port of loopback."""

    def __init__(self, binary, folder):
        self.folder, self.servers = folder, []
        path = f"{binary.absolute().parent}{os.pathsep}{os.environ['PATH']}"
        self.settings = {"PATH": path, "BOARDHOUSE_LISTEN": "127.0.0.1:0"}

    def run(self, command):
        return subprocess.check_output(
            ["bash", "-c", command], cwd=self.folder, env=environment(**self.settings), text=True
        )

    def serve(self, command):
        script = f"cd '{self.folder}' && exec env {command}"
        self.servers.append(Server(["bash", "-c", script], self.folder / "log", self.settings))
        return self.servers[-1]


@pytest.fixture
def shell(binary, tmp_path):
    shell = Shell(binary, tmp_path)
    yield shell
    for server in shell.servers:
        server.stop()


@pytest.fixture
def cluster_with_tls(tmp_path):
    cluster = Cluster(postgres_programs() or pytest.skip("needs PostgreSQL"))
    try:
        cluster.offer_tls(*self_signed(tmp_path))
        yield cluster
    finally:
        cluster.remove()


def is_private(file):
    return file.stat().st_mode & 0o077 == 0


def test_postgres_is_set_up_over_tls_and_backed_up(shell, cluster_with_tls, tmp_path):
    cluster = cluster_with_tls
    shell.settings["PATH"] = f"{cluster.programs}{os.pathsep}{shell.settings['PATH']}"
    shell.settings |= {"PGHOST": "127.0.0.1", "PGPORT": str(cluster.port)}
    shell.settings |= {"PGUSER": "tester", "PGPASSWORD": cluster.password}
    shell.run(CREATE_DATABASE)
    serve, found = re.subn(r"postgres://[^?]*", cluster.url("boardhouse"), SERVE_ON_POSTGRES)
    assert found == 1
    assert "UnknownIssuer" in shell.run(f"! timeout 60 env {serve} 2>&1")

    shell.settings["PGSSLROOTCERT"] = str(tmp_path / "cert.pem")
    shell.serve(serve).stop()
    cluster.psql(cluster.url("postgres"), f"CREATE ROLE app LOGIN PASSWORD '{cluster.password}'")
    shell.run(GRANT_ROWS)
    hosted = shell.serve(serve.replace("tester", "app")).create()
    hosted.play("e4")
    shell.run(f"umask 022; {BACK_UP_POSTGRES}")
    assert is_private(tmp_path / "backup.sql")
    restored = Postgres(cluster)
    restored.restore(tmp_path / "backup.sql")
    hosted = hosted.through(shell.serve(f"boardhouse serve --database {restored.url}"))
    hosted.play("e5")
    assert hosted.moves() == ["e2e4", "e7e5"]


def test_sqlite_is_backed_up_while_it_serves(shell):
    program("sqlite3")
    hosted = shell.serve("boardhouse serve").create()
    hosted.play("e4")
    shell.run(f"umask 022; {BACK_UP_SQLITE}")
    assert is_private(shell.folder / "backup.db")
    restored = hosted.through(shell.serve("boardhouse serve --database backup.db"))
    restored.play("e5")
    assert restored.moves() == ["e2e4", "e7e5"]


def instruction(name):
    return re.search(rf"(?m)^{name} (.*)", (ROOT / "Dockerfile").read_text())[1]


def test_the_images_command_serves_with_the_key_that_it_is_given(shell, tmp_path):
    """There is no container engine in CI, so this does what the engine would, on loopback."""
    program("openssl")
    image = re.fullmatch(r"docker build --tag (\S+) \.", BUILD_IMAGE)[1]
    run = rf"docker run --publish \d+:(\d+) --volume \w+:(\S+) --env (\w+) {image}"
    port, volume, variable = re.fullmatch(run, RUN_IMAGE).groups()
    settings = dict(pair.split("=") for pair in instruction("ENV").split())
    assert settings.pop("BOARDHOUSE_LISTEN") == f"0.0.0.0:{port}"
    assert (port, volume) == (instruction("EXPOSE"), instruction("VOLUME"))

    key = shell.run(f"{EXPORT_KEY}; printenv {variable}").strip()
    shell.settings |= {**settings, variable: key}
    command = json.loads(instruction("ENTRYPOINT")) + json.loads(instruction("CMD"))
    server = shell.serve(" ".join(command))
    with refused("UNAUTHENTICATED", "BAD_API_KEY"):
        server.create()
    assert server.create(key=key).game.version == 0
    assert (tmp_path / "boardhouse.db").exists()


def test_the_images_context_holds_the_whole_workspace(tmp_path):
    everything, *kept = (ROOT / ".dockerignore").read_text().split()
    assert everything == "*"
    for name in (pattern.removeprefix("!") for pattern in kept):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).symlink_to(ROOT / name)
    command = [program("cargo"), "metadata", "--locked", "--no-deps", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command, cwd=tmp_path))["packages"]
    assert instruction("RUN").split()[-1] in [package["name"] for package in packages]
