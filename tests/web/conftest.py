import sys
from contextlib import ExitStack, contextmanager

import pytest
from service_databases import Sqlite
from service_harness import PATIENCE, Server, program, serve_command

sync_api = pytest.importorskip("playwright.sync_api")

from web_person import Person  # noqa: E402

sync_api.expect.set_options(timeout=PATIENCE * 1000)


# Not for the session, since Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        # Without a graphics card, imitating one costs more than all else.
        browser = playwright.chromium.launch(
            executable_path=program("chromium"), args=["--disable-gpu"]
        )
        yield browser
        browser.close()


@contextmanager
def serving(folder, *flags):
    """The Python package's server, so that the page is the one in the installed wheel."""
    command = [sys.executable, "-m", *serve_command("boardhouse", Sqlite(folder), *flags)]
    server = Server(command, folder / "log")
    yield server
    server.stop()
    assert "internal error" not in server.log.read_text()


@pytest.fixture
def start(tmp_path):
    """Starts a server with these flags, and ends it after the test."""
    with ExitStack() as servers:
        yield lambda *flags: servers.enter_context(serving(tmp_path, *flags))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def visit(browser):
    """A person in a fresh browser. No page may throw, break its policy or call elsewhere."""
    people = []

    def visit(server, fragment="", **device):
        context = browser.new_context(**{"reduced_motion": "reduce", **device})
        context.set_default_timeout(PATIENCE * 1000)
        # Its time passes as usual until a test moves or stops it.
        context.clock.install()
        people.append(Person(context.new_page(), server))
        return people[-1].open(fragment)

    yield visit
    for person in people:
        person.page.context.close()
    for person in people:
        assert person.faults == []
        assert all(url.startswith(person.home) and "?" not in url for url in person.requests)
