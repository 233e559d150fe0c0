"""The `chat` agent, against a mock endpoint."""

import email.utils
import io
import itertools
import pickle
import signal
import ssl
import subprocess
import threading
import time
from collections import Counter

import pytest
from mock_model import Endpoint, completion, good

import boardhouse as bh

KEY = "sk-only-for-this-test"
SMALL = {"seed": 0, "pits": 3, "seeds_per_pit": 2, "opening_moves": 1}
WHOLE = completion("Answer: 1")[2]
FAULTS = {
    "429": (429, {"Retry-After": "0"}, "{}"),
    "500": (500, {}, "oops"),
    "cut-off JSON": (200, {}, WHOLE[:40]),
    "cut-off body": (200, {"Content-Length": len(WHOLE)}, WHOLE[:40]),
    "empty content": completion(""),
    "null content": completion(None),
    "no choices": (200, {}, '{"choices": []}'),
    "nothing": None,
}


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)


def then(first, rest=good):
    """These answers, and after them those of `rest`."""
    answers = list(first)
    return lambda request: answers.pop(0) if answers else rest(request)


@pytest.mark.parametrize("variant", ["checkers", "kalah", "backgammon", "chess960"])
def test_results_count_the_answers_and_records_keep_them(variant):
    def wrong_at_first(request):
        is_retry = len(request["messages"]) > 1
        return good(request) if is_retry else completion('{Hm} [Result "1-0"]\n\n1-0 Answer: z9')

    with Endpoint(wrong_at_first) as endpoint:
        table = bh.tournament(variant, {"model": endpoint.agent, "bot": "bot:level=5"}, 2, seed=1)
    asked, tally = len(endpoint.requests), table.tallies["model", "bot"]
    assert tally.usage == (bh.Usage(asked, asked // 2, 100 * asked, 7 * asked), bh.Usage())
    assert (tally.forfeits, tally.usage[0].illegal_share) == ((), 0.5)
    assert f"model: {asked // 2} of {asked} answers illegal (50.0%)" in str(table)
    text = "".join(f"{record}\n" for record in table.records)
    read = list(bh.read_records(io.BytesIO(text.encode())))
    assert [it.moves for it in read] == [it.moves for it in table.records]
    assert " ".join(text.split()).count("z9 (Refused") + text.count("z9\n; (Refused") == asked // 2
    for seat, record in enumerate(read if variant != "backgammon" else []):
        for move in record.annotated_moves[4:]:
            assert ("Answer:" in move.comment) == (move.seat == seat)


def test_illegal_answers_are_explained_and_retried_and_then_forfeit():
    with Endpoint(lambda _: completion("Answer: 30-26")) as endpoint:
        agent = bh.agent(endpoint.agent, retries=1, temperature=0.5)
        with pytest.raises(bh.ForfeitError, match="2 tries"):
            agent.choose(bh.Game("checkers", "W:W22,30:B18,1"))
        _, retry = endpoint.requests
        tally = bh.arena("kalah", agent, "random", 2, seed=0)
    assert (retry["path"], retry["model"]) == ("/v1/chat/completions", "mock")
    assert (retry["temperature"], "max_tokens" in retry) == (0.5, False)
    assert [it["role"] for it in retry["messages"]] == ["user", "assistant", "user"]
    assert "capture" in retry["messages"][2]["content"]
    assert (tally.losses, len(tally.forfeits), tally.usage[0].illegal_answers) == (2, 2, 4)


def test_a_reply_that_is_cut_off_gives_no_move():
    with Endpoint(then([completion("Answer: 1", "length"), completion("Answer: 12")])) as endpoint:
        assert bh.agent(endpoint.agent).choose(bh.Game("kalah", pits=12)) == "12"


def test_passing_faults_change_no_game():
    tries, faults = Counter(), itertools.cycle(FAULTS.values())

    def flaky(request):
        prompt = request["messages"][0]["content"]
        tries[prompt] += 1
        return next(faults) if tries[prompt] == 1 else good(request)

    def games(answer):
        with Endpoint(answer) as endpoint:
            players = {"model": f"{endpoint.agent},retries=0", "random": "random"}
            table = bh.tournament("kalah", players, 16, concurrency=16, **SMALL)
        return list(map(str, table.records)), table.tallies["model", "random"].usage

    assert games(flaky) == games(good)
    assert len(tries) >= len(FAULTS)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_lasting_fault_is_an_error_and_no_loss(fault):
    with Endpoint(lambda _: FAULTS[fault]) as endpoint, pytest.raises(bh.EndpointError) as error:
        bh.arena("kalah", f"{endpoint.agent},attempts=1,timeout=0.2", "random", 2)
    assert error.value.finished is None


def test_an_endpoint_that_never_answers_times_out_and_can_be_interrupted(interrupt):
    over = threading.Event()
    with Endpoint(lambda _: over.wait() and None) as endpoint:
        with pytest.raises(bh.EndpointError, match=r"attempt 2.*timeout"):
            bh.arena("kalah", f"{endpoint.agent},attempts=2,timeout=0.05", "random", 2)
        interrupt(lambda: bh.arena("kalah", endpoint.agent, "random", 16))
        over.set()


@pytest.mark.parametrize("is_date", [False, True])
def test_retry_after_is_honoured_and_uses_no_attempt(is_date):
    times = []

    def busy_once(request):
        times.append(time.time())
        wait = email.utils.formatdate(times[0] + 2, usegmt=True) if is_date else "1"
        return (429, {"Retry-After": wait}, "") if len(times) == 1 else good(request)

    with Endpoint(busy_once) as endpoint:
        bh.agent(endpoint.agent, attempts=1).choose(bh.Game("kalah"))
    assert times[1] - times[0] >= 1


def test_so_many_games_wait_for_their_answers_at_once():
    everyone, count = threading.Barrier(64, timeout=60), itertools.count()

    def together(request):
        if next(count) < 64:
            everyone.wait()
        return good(request)

    with Endpoint(together) as endpoint:
        agent = f"{endpoint.agent},attempts=1"
        tally = bh.arena("kalah", agent, "bot:level=2", 64, concurrency=64, threads=1, **SMALL)
        assert tally == bh.arena("kalah", agent, "bot:level=2", 64, concurrency=1, **SMALL)


def test_the_key_goes_to_the_endpoint_and_nowhere_else(monkeypatch):
    with Endpoint(lambda it: completion(f"Answer: {it['authorization']}")) as endpoint:
        agent = bh.agent(endpoint.agent)
        table = bh.tournament("kalah", {"a": agent, "b": "random"}, 2, seed=0)
        assert {it["authorization"] for it in endpoint.requests} == {f"Bearer {KEY}"}
        endpoint.answer = lambda it: (401, {}, f"{it['authorization']} is wrong")
        with pytest.raises(bh.EndpointError, match=r"401.* is wrong") as error:
            pickle.loads(pickle.dumps(agent)).choose(bh.Game("kalah"))
        seen = [repr(agent), pickle.dumps((agent, table)), table, *table.records, error.value]
        assert not [it for it in seen if KEY in str(it)]

        with Endpoint() as elsewhere:
            endpoint.answer = lambda _: (307, {"Location": f"{elsewhere.url}/chat/completions"}, "")
            with pytest.raises(bh.EndpointError, match="307"):
                agent.choose(bh.Game("kalah"))
            assert elsewhere.requests == []
            monkeypatch.setenv("OTHER_KEY", "1")
            bh.agent(elsewhere.agent, key_variable="OTHER_KEY").choose(bh.Game("kalah"))
            assert elsewhere.requests[0]["authorization"] == "Bearer 1"


def test_bad_settings_are_refused_before_any_request():
    with Endpoint() as endpoint:
        for spec, words in [
            ("chat:model=mock", "needs a url"),
            (f"chat:url={endpoint.address},model=mock", "http or https"),
            (f"chat:url=http://me:{KEY}@{endpoint.address},model=mock", "without a password"),
            (f"{endpoint.agent},key={KEY}", "no option"),
            (f"{endpoint.agent},key_variable={KEY}", "not a key"),
            (f"{endpoint.agent},key_variable=NO_SUCH_VARIABLE", "not set"),
        ]:
            with pytest.raises(bh.ArgumentError, match=words) as error:
                bh.arena("kalah", spec, "random", 2)
            assert KEY not in str(error.value)
    assert endpoint.requests == []


def test_https_needs_a_certificate_that_the_system_trusts(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock"
    command += " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Endpoint(tls=tls) as endpoint:
        with pytest.raises(bh.EndpointError, match="certificate"):
            bh.agent(endpoint.agent, attempts=1).choose(bh.Game("kalah"))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert bh.agent(endpoint.agent).choose(bh.Game("kalah")) in "123456"


def test_the_commands_take_it(binary):
    with Endpoint() as endpoint:
        match = ["--games=4", "--concurrency=4"]
        for command, words in [
            (["arena", "kalah", endpoint.agent, "random", *match], "answers illegal (0.0%)"),
            (["strength", "kalah", endpoint.agent, *match], "completion tokens"),
            (["play", "kalah", "--agent", endpoint.agent], "Seat 1 plays"),
        ]:
            done = subprocess.run([binary, *command], input="1\n", capture_output=True, text=True)
            assert (words in done.stdout, done.returncode) == (True, 0), done


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, None])
def test_a_command_that_is_stopped_keeps_its_finished_games(binary, tmp_path, ending):
    def stopped_in_the_fourth_game(request):
        if len(endpoint.requests) <= 3:
            return completion("Answer: none")
        if ending:
            running.send_signal(ending)
            running.wait()
        return None if ending else (401, {}, "no")

    with Endpoint(stopped_in_the_fourth_game) as endpoint:
        players = [f"model={endpoint.agent},retries=0", "random", "bot"]
        flags = ["--concurrency=1", "--seed=0", "--out", tmp_path / "games.txt"]
        command = [binary, "tournament", "kalah", *players, *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as running:
            assert "3 of 3 answers illegal" in running.stdout.read()
    assert running.returncode == (-ending if ending else 1)
    records = list(bh.read_records(tmp_path / "games.txt"))
    assert ["Answer: none" in " ".join(str(it).split()) for it in records] == [True] * 3
