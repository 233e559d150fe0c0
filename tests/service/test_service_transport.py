"""Connect, origins, deadlines, gzip and TLS, as curl and the official clients meet them.

Names of codes and HTTP statuses are those of https://connectrpc.com/docs/protocol.
"""

import base64
import gzip
import json
import signal
import socket
import struct
import subprocess
from typing import NamedTuple

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_health.v1 import health_pb2, health_pb2_grpc
from service_harness import (
    FOOLS_MATE,
    PATIENCE,
    environment,
    eventually,
    program,
    refused,
    self_signed,
    typescript,
)

from boardhouse import grpc as pb

GAMES = "/boardhouse.v1.GameService"
PAGE = "https://play.example.com"
KEY = "0123456789abcdef"
JSON, JSON_STREAM = "application/json", "application/connect+json"
GRPC_WEB = "application/grpc-web+proto"
CHESS = {"variant": "chess"}
GZIP = "content-encoding: gzip"

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    def json(self):
        assert self.headers["content-type"] == [JSON]
        return json.loads(self.body)

    def refusal(self):
        error = self.json()
        return self.status, error["code"], reason_of(error)

    def messages(self):
        """Each envelope's flags and JSON."""
        assert (self.status, self.headers["content-type"]) == (200, [JSON_STREAM])
        rest, found = self.body, []
        while rest:
            flags, length = struct.unpack_from(">BI", rest)
            found.append((flags, json.loads(rest[5 : 5 + length])))
            rest = rest[5 + length :]
        return found


def reason_of(error):
    [detail] = error["details"]
    info = ErrorInfo.FromString(base64.b64decode(detail["value"] + "=="))
    assert detail["type"] == info.DESCRIPTOR.full_name
    assert detail["debug"] == {name: getattr(info, name) for name in detail["debug"]}
    return detail["debug"]["reason"]


def envelope(message):
    return struct.pack(">BI", 0, len(message)) + message


def curl(server, path, *flags, body=None, scheme="http"):
    command = [program("curl"), "--silent", "--noproxy", "*", "--max-time", str(PATIENCE), *flags]
    command += ["--write-out", "%{stderr}%{http_code} %{header_json}"]
    command += ["--data-binary", "@-"] * (body is not None)
    url = f"{scheme}://{server.address}{path}"
    done = subprocess.run([*command, url], input=body, capture_output=True, check=True)
    status, headers = done.stderr.split(maxsplit=1)
    return Reply(int(status), json.loads(headers), done.stdout)


def post(server, method, body, *headers, content_type=JSON, flags=(), **options):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    flags = [*flags, *(f"-H{line}" for line in [f"content-type: {content_type}", *headers])]
    return curl(server, f"{GAMES}/{method}", *flags, body=body, **options)


def watch(server, fields, *headers):
    body = envelope(json.dumps(fields).encode())
    return post(server, "WatchGame", body, *headers, content_type=JSON_STREAM).messages()


@pytest.mark.parametrize("version", ["--http1.1", "--http2-prior-knowledge"])
def test_curl_plays_a_game_in_json_and_reads_its_stream(start, version):
    server = start()

    def call(method, **fields):
        content_type = "Application/JSON; charset=utf-8"
        return post(server, method, fields, content_type=content_type, flags=[version])

    created = call("CreateGame", variant="chess", timeControl={"initial": "600s"}).json()
    game_id, tokens = created["game"]["id"], created["seatTokens"]
    stale = call("MakeMove", gameId=game_id, seatToken=tokens[0], move="e4", expectedVersion=7)
    assert stale.refusal() == (409, "aborted", "STALE_VERSION")
    assert stale.json()["details"][0]["debug"]["metadata"] == {"version": "0"}
    for move, token in zip(FOOLS_MATE, tokens * 2, strict=True):
        game = call("MakeMove", game_id=game_id, seat_token=token, move=move).json()["game"]
    assert game["outcome"] == {"winner": 1, "returns": [-1, 1], "reason": "checkmate"}

    *events, end = watch(server, {"gameId": game_id, "afterVersion": 0})
    assert [(flags, told["event"]["move"]["text"]) for flags, told in events] == [
        (0, move) for move in FOOLS_MATE
    ]
    assert end == (2, {})
    [(flags, end)] = watch(server, {"gameId": "0" * 40})
    assert (flags, reason_of(end["error"])) == (2, "GAME_NOT_FOUND")


@pytest.mark.parametrize(
    "transport",
    ["fetch json", "fetch proto", "fetch grpc-web", "http/2 json gzip", "http/1.1 grpc-web gzip"],
)
def test_the_official_client_plays_and_watches_over_tls(start, tmp_path, transport):
    cert, key = self_signed(tmp_path)
    url = f"https://{start('--tls-cert', cert, '--tls-key', key).address}"
    command = [*typescript("tests/service/connect_client.ts"), url, transport]
    env = environment(NODE_EXTRA_CA_CERTS=str(cert))
    assert json.loads(subprocess.check_output(command, env=env, timeout=PATIENCE)) == {
        "name": "Zoë \N{BLACK CHESS KNIGHT}",
        "illegal": ["FailedPrecondition", "google.rpc.ErrorInfo"],
        "watched": FOOLS_MATE,
        "ended": True,
        "reason": "checkmate",
        "unknown": ["NotFound", "google.rpc.ErrorInfo"],
    }


def test_a_body_that_is_no_request_is_refused_with_its_cause_and_changes_nothing(start):
    server = start()
    for body, says in [
        (b"", "EOF"),
        (b'{"variant": "chess"', "EOF"),
        (b'{"variant": "chess"} {}', "trailing"),
        (b'{"variant": "\xff"}', "unicode"),
        (b"[" * 5000, "CreateGameRequest"),
        ({"variant": 7}, "expected a string"),
        (CHESS | {"timeControll": {}}, "timeControll"),
        (CHESS | {"timeControl": {"initial": "5 minutes"}}, "duration"),
        (CHESS | {"timeControl": {"initial": "9" * 30 + "s"}}, "duration"),
    ]:
        reply = post(server, "CreateGame", body)
        assert reply.refusal() == (400, "invalid_argument", "BAD_ARGUMENT"), body
        assert says in reply.json()["message"]
    too_large = post(server, "MakeMove", {"move": "e" * 70_000})
    assert too_large.refusal() == (429, "resource_exhausted", "TOO_LARGE")
    # The length alone is refused, so curl might fail to send any more.
    announced = envelope(bytes(70_000))[:5]
    [(_, end)] = post(server, "WatchGame", announced, content_type=JSON_STREAM).messages()
    assert reason_of(end["error"]) == "TOO_LARGE"
    assert post(server, "ListGames", {}).json() == {}


def test_a_request_of_the_wrong_form_is_told_the_right_one(start):
    server = start()
    # The first two are what a page of any origin may send without asking.
    for wrong in ["text/plain", "application/x-www-form-urlencoded", "application/grpc-web+json"]:
        reply = post(server, "CreateGame", CHESS, content_type=wrong)
        assert (reply.status, JSON in reply.json()["message"]) == (415, True)
    reply = post(server, "WatchGame", {})
    assert (reply.status, JSON_STREAM in reply.json()["message"]) == (415, True)
    reply = curl(server, f"{GAMES}/ListGames")
    assert (reply.status, reply.headers["allow"]) == (405, ["POST"])
    reply = post(server, "CreateGame", CHESS, "content-encoding: br")
    assert (reply.status, reply.json()["code"]) == (501, "unimplemented")
    assert post(server, "CreateGames", CHESS).status == 404
    with refused("UNIMPLEMENTED", ""):
        server.channel.unary_unary(f"{GAMES}/CreateGames")(b"", timeout=PATIENCE)
    assert server.call("ListGames").games == []


def test_json_calls_pass_the_same_gate(start):
    server = start(f"--api-key={KEY}")
    assert post(server, "CreateGame", CHESS).refusal() == (401, "unauthenticated", "BAD_API_KEY")
    [(_, end)] = watch(server, {"gameId": "0" * 40})
    assert reason_of(end["error"]) == "BAD_API_KEY"
    assert post(server, "CreateGame", CHESS, f"authorization: Bearer {KEY}").status == 200


def test_a_request_that_a_proxy_has_forwarded_is_not_the_operators(start):
    server, not_operator = start(), (403, "permission_denied", "OPERATOR_ONLY")
    for sign in ["x-forwarded-for", "x-forwarded-proto", "forwarded", "via", "x-real-ip"]:
        assert post(server, "ListGames", {}, f"{sign}: 127.0.0.1").refusal() == not_operator
    assert post(server, "ListGames", {}, flags=["--http1.0"]).refusal() == not_operator
    assert post(server, "CreateGame", CHESS, "via: 1.1 proxy").status == 200
    assert post(server, "ListGames", {}).status == 200
    server.stop()

    server = start("--trusted-proxy=127.0.0.2")
    assert (
        post(server, "ListGames", {}, flags=["--interface", "127.0.0.2"]).refusal() == not_operator
    )
    assert post(server, "ListGames", {}).status == 200


def test_limits_hold_for_the_address_that_a_trusted_proxy_names(start, elsewhere):
    flags = ["--rate-limit=100000", "--max-watches-per-address=1", "--allow-anonymous"]
    server = start(*flags, "--trusted-proxy=127.0.0.2,127.0.1.0/24")
    hosted, proxy, watches = server.create(), elsewhere(server), []

    def watch_for(caller, *lines):
        caller.metadata = [("x-forwarded-for", line) for line in lines]
        watches.append(hosted.through(caller).watch())
        next(watches[-1])

    watch_for(proxy, "127.0.0.7")
    watch_for(proxy, "127.0.0.8")
    watch_for(server, "127.0.0.9")
    for caller, *lines in [
        (proxy, "127.0.0.7:4711"),
        # Only what trusted proxies have added counts.
        (proxy, "127.0.0.10, 127.0.0.7, 127.0.1.5"),
        (proxy, "forged", "127.0.0.7"),
        (server, "127.0.0.10"),
    ]:
        with refused("RESOURCE_EXHAUSTED", "TOO_MANY_WATCHES"):
            watch_for(caller, *lines)


def test_only_the_servers_own_pages_and_allowed_ones_may_act(start):
    server = start(f"--allow-origin={PAGE}")

    def create(origin, host=server.address):
        return post(server, "CreateGame", CHESS, f"origin: {origin}", f"host: {host}")

    for stranger in [
        create(f"{PAGE}.org"),
        create("null"),
        create("http://127.0.0.1:1"),
        # Its owner has pointed this name at the server, after the page was loaded.
        create("http://rebound.example:50051", host="rebound.example:50051"),
    ]:
        assert stranger.refusal() == (403, "permission_denied", "ORIGIN_NOT_ALLOWED")
        assert "access-control-allow-origin" not in stranger.headers
    assert server.call("ListGames").games == []

    assert create(PAGE).headers["access-control-allow-origin"] == [PAGE]
    own = [f"http://{server.address}", "http://localhost:8", "http://[::1]:8", "https://a.example"]
    assert [create(origin, host=origin.split("//")[1]).status for origin in own] == [200] * 4


def test_healthz_needs_no_key_and_follows_the_database(start, database):
    server = start(f"--api-key={KEY}")
    assert curl(server, "/healthz")[::2] == (200, b"SERVING\n")
    with database.unwritable():
        eventually(lambda: curl(server, "/healthz")[::2] == (503, b"NOT_SERVING\n"))
    eventually(lambda: curl(server, "/healthz", "--head").status == 200)


def test_an_expired_deadline_says_so_to_a_page_and_its_retry_is_safe(start, database):
    server = start(f"--allow-origin={PAGE}")
    hosted = server.create()
    move = {"game_id": hosted.id, "seat_token": hosted.tokens[0], "move": "e4", "request_id": "a"}
    framed = envelope(pb.MakeMoveRequest(**move).SerializeToString())
    origin = f"origin: {PAGE}"
    with database.unwritable():
        web = post(server, "MakeMove", framed, origin, "grpc-timeout: 20m", content_type=GRPC_WEB)
        connect = post(server, "MakeMove", move, origin, "connect-timeout-ms: 20")
    assert web.headers["grpc-status"] == [str(grpc.StatusCode.DEADLINE_EXCEEDED.value[0])]
    assert connect.refusal() == (504, "deadline_exceeded", "DEADLINE_EXCEEDED")
    for reply in [web, connect]:
        assert reply.headers["access-control-allow-origin"] == [PAGE]
    assert eventually(lambda: hosted.play("e4", request_id="a"), despite="UNAVAILABLE").version == 1
    assert hosted.moves() == ["e2e4"]


def test_a_body_or_a_deadline_that_cannot_be_read_is_the_callers_fault(start):
    server, packed = start(), gzip.compress(json.dumps(CHESS).encode())
    for reply in [
        *(post(server, "CreateGame", body, GZIP) for body in [b"", b"not gzip", packed[:-9]]),
        post(server, "CreateGame", b"\xff", content_type="application/proto"),
        *(post(server, "CreateGame", CHESS, f"connect-timeout-ms: {it}") for it in ["1s", "-1"]),
        post(server, "CreateGame", CHESS, "grpc-timeout: 1s"),
    ]:
        assert reply.refusal() == (400, "invalid_argument", "BAD_ARGUMENT")
    empty = post(server, "ListGames", b"", GZIP, content_type="application/proto")
    assert (empty.status, empty.body) == (200, b"")


def test_a_stream_ends_at_its_deadline(start):
    server = start()
    *_, (flags, end) = watch(server, {"gameId": server.create().id}, "connect-timeout-ms: 200")
    assert (flags, end["error"]["code"]) == (2, "deadline_exceeded")


def test_gzip_requests_are_read_and_limited_by_their_unpacked_size(start):
    server = start()
    server.channel = server.connect(options=[("grpc.default_compression_algorithm", 2)])
    hosted = server.create(players=[{"name": "a" * 100}, {"name": "a" * 100}])
    assert server.is_healthy()
    with refused("RESOURCE_EXHAUSTED", "TOO_LARGE", "65536"):
        hosted.play("e" * 1_000_000)

    def packed(method, fields):
        body = gzip.compress(json.dumps(fields).encode())
        return post(server, method, body, GZIP)

    assert packed("GetGame", {"gameId": hosted.id}).json()["game"]["id"] == hosted.id
    assert packed("MakeMove", {"move": "e" * 1_000_000}).refusal()[2] == "TOO_LARGE"


@pytest.mark.parametrize("version", ["--http1.1", "--http2"])
def test_grpc_web_works_under_tls_on_either_version_of_http(start, tmp_path, version):
    cert, key = self_signed(tmp_path)
    server = start("--tls-cert", cert, "--tls-key", key)
    body = envelope(pb.CreateGameRequest(**CHESS).SerializeToString())
    flags = [version, "--cacert", cert]
    reply = post(server, "CreateGame", body, content_type=GRPC_WEB, flags=flags, scheme="https")
    assert reply.body.endswith(b"grpc-status:0\r\n")


def test_shutdown_waits_for_neither_a_health_watch_nor_a_silent_connection(start):
    # Waiting out this deadline would exceed the test's patience.
    server = start("--shutdown-timeout=1h")
    with socket.create_connection(server.address.split(":")):
        stub = health_pb2_grpc.HealthStub(server.channel)
        statuses = stub.Watch(health_pb2.HealthCheckRequest(), timeout=PATIENCE)
        assert next(statuses).status == health_pb2.HealthCheckResponse.SERVING
        server.process.send_signal(signal.SIGTERM)
        assert next(statuses).status == health_pb2.HealthCheckResponse.NOT_SERVING
        with refused("UNAVAILABLE", "SHUTTING_DOWN"):
            next(statuses)
        server.channel.close()
        assert server.process.wait(PATIENCE) == 0


def test_shutdown_drops_a_call_that_outlasts_its_timeout(start):
    server = start("--shutdown-timeout=200ms")
    with socket.create_connection(server.address.split(":"), PATIENCE) as unfinished:
        head = f"POST {GAMES}/GetGame HTTP/1.1\r\nhost: a\r\ncontent-type: {JSON}\r\n"
        unfinished.sendall(f"{head}content-length: 9\r\nexpect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in unfinished.recv(100)
        assert server.stop(signal.SIGTERM) == 0
    assert "dropping the connections" in server.log.read_text()
