"""Throwaway databases, and ways to make them fail."""

import os
import re
import secrets
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest


class Sqlite:
    kind = "sqlite"

    def __init__(self, folder):
        self.url = str(folder / "games.db")

    def sql(self, statement):
        with closing(sqlite3.connect(self.url, isolation_level=None)) as connection:
            return connection.execute(statement).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.url)) as connection:
            return "\n".join(connection.iterdump())

    def back_up(self, path):
        self.sql(f"VACUUM INTO '{path}'")

    def restore(self, path):
        shutil.copy(path, self.url)

    @contextmanager
    def unwritable(self):
        with closing(sqlite3.connect(self.url, isolation_level=None, timeout=30)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    # A file cannot crash, so this is its only kind of outage.
    down = unwritable


class Postgres:
    kind = "postgres"

    def __init__(self, cluster):
        self.cluster = cluster
        self.url = cluster.spare.pop() if cluster.spare else cluster.create_database()

    def discard(self):
        """Empties the database for another test, which is much quicker than making a new one."""
        self.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        self.cluster.spare.append(self.url)

    def sql(self, statement):
        return self.cluster.psql(self.url, statement)

    def dump(self):
        return self.cluster.run("pg_dump", "--no-owner", self.url)

    def back_up(self, path):
        # Older releases of psql do not know these lines.
        path.write_text(re.sub(r"(?m)^\\(un)?restrict .*\n", "", self.dump()))

    def restore(self, path):
        self.sql(path.read_text())

    @contextmanager
    def unwritable(self):
        """As a hosted database is when its disk is nearly full."""
        change = "ALTER SYSTEM SET default_transaction_read_only = {}; SELECT pg_reload_conf();"
        self.sql(change.format("on") + "SELECT pg_sleep(0.2);")
        try:
            yield
        finally:
            self.sql("SET default_transaction_read_only = off;" + change.format("off"))

    @contextmanager
    def down(self):
        self.cluster.crash()
        try:
            yield
        finally:
            self.cluster.start()


def postgres_programs():
    """The folder of PostgreSQL's programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def pooler(database, settings):
    """The URL of a database behind a PgBouncer with these settings."""
    cluster, port = database.cluster, free_port()
    (cluster.folder / "users").write_text(f'"tester" "{cluster.password}"')
    lines = ["[databases]", f"* = host=127.0.0.1 port={cluster.port}", "[pgbouncer]", settings]
    lines += ["listen_addr = 127.0.0.1", f"listen_port = {port}", "unix_socket_dir ="]
    lines += ["auth_file = users", "log_connections = 0", "log_disconnections = 0"]
    (cluster.folder / "pooler.ini").write_text("\n".join(lines))
    found = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    command = [found or pytest.skip("needs pgbouncer"), "pooler.ini"]
    command += ["--user=postgres"] if cluster.prefix else []
    with subprocess.Popen(
        command, cwd=cluster.folder, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert any("process up" in line for line in process.stderr)
            yield database.url.replace(f":{cluster.port}/", f":{port}/")
        finally:
            process.kill()


class Cluster:
    """A PostgreSQL server of our own, on loopback."""

    def __init__(self, programs, standby_of=None):
        self.programs = programs
        self.password = standby_of.password if standby_of else secrets.token_hex(16)
        self.numbers, self.spare = count(), []
        # Not under pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="boardhouse-postgres-"))
        (self.folder / "password").write_text(self.password)
        # PostgreSQL refuses to run as root. Popen's `user=` would fork, which upsets gRPC.
        runuser = shutil.which("runuser") or "/sbin/runuser"
        self.prefix = [runuser, "-u", "postgres", "--"] if os.geteuid() == 0 else []
        if self.prefix:
            shutil.chown(self.folder, "postgres")
        self.port = free_port()
        if standby_of:
            flags = ["--write-recovery-conf", "--checkpoint=fast", "-d", standby_of.url("postgres")]
            self.run("pg_basebackup", "--pgdata=data", "--no-sync", *flags)
        else:
            flags = ["--auth=password", "--pwfile=password", "--encoding=UTF8", "--no-locale"]
            self.run("initdb", "--pgdata=data", "--username=tester", "--no-sync", *flags)
        self.start()

    def run(self, program, *arguments, text=None):
        command = [*self.prefix, self.programs / program, *arguments]
        done = subprocess.run(command, input=text, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def psql(self, url, text):
        flags = ["--no-psqlrc", "--set=ON_ERROR_STOP=1", "--tuples-only", "--no-align"]
        return self.run("psql", *flags, url, text=text).strip()

    def url(self, database):
        return f"postgres://tester:{self.password}@127.0.0.1:{self.port}/{database}"

    def create_database(self, options=""):
        name = f"games_{next(self.numbers)}"
        self.psql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def start(self):
        # With synchronous_commit off, a crash loses commits unless the server turns it on for
        # itself, as it promises. Skipping fsync loses nothing while the machine stays up.
        settings = (
            f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories={self.folder} "
            "-c fsync=off -c synchronous_commit=off"
        )
        self.run("pg_ctl", "start", "--pgdata=data", "--log=log", "--options", settings)

    def offer_tls(self, cert, key):
        for source, name in [(cert, "server.crt"), (key, "server.key")]:
            copy = Path(shutil.copy(source, self.folder / "data" / name))
            copy.chmod(0o600)
            shutil.chown(copy, self.folder.owner())
        self.psql(self.url("postgres"), "ALTER SYSTEM SET ssl = on")
        self.run("pg_ctl", "stop", "--pgdata=data")
        self.start()

    def promote(self):
        self.run("pg_ctl", "promote", "--pgdata=data")

    def crash(self):
        self.run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate")

    def remove(self):
        self.crash()
        shutil.rmtree(self.folder)
