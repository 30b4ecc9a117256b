"""The server's guards, and how pages recover."""

import re
import socket
import time
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.harness import kernel_id

ARSON = "/destruction/arson"
SKILL, ANSWER = ".rc-input-skill input", ".rc-calculator .rc-result"


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


@pytest.mark.parametrize(
    "path",
    [
        "/voila/files/contents.toml",
        "/voila/render/index.ipynb",
        "/voila/api/contents",
        "/api/contents",
        "/api/kernels",
        "/index.ipynb",
        "/assets/..%2f..%2fpyproject.toml",
        "/voila/static/voila.js",
    ],
)
def test_no_visitor_can_read_files(server, open_page, path):
    assert open_page(None).request.get(server.url + path).status in (403, 404)


def test_no_visitor_can_run_code(server, open_page, tmp_path):
    page, proof = open_page(server.url + ARSON), tmp_path / "ran"
    expect(page.locator(SKILL)).to_be_visible()
    code = f"open({str(proof)!r}, 'w').close()"
    page.evaluate("code => { widgetManager.kernel.requestExecute({code}) }", code)
    page.locator(SKILL).fill("10")  # Answered after the request, since a kernel keeps order.
    expect(page.locator(ANSWER)).to_contain_text("50%")
    assert not proof.exists()


def test_by_default_only_this_computer_is_served(server, open_page):
    listening = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in listening if each.status == "LISTEN"} == {"127.0.0.1"}
    assert open_page(None).request.get(server.url, headers={"Host": "book.example"}).status == 403


def test_lan_needs_the_token_and_links_never_carry_it(start_server, open_page):
    server = start_server("--lan")
    keys = parse_qs(urlsplit(server.address).query)
    stranger = open_page(None).request
    for path in (ARSON, f"{ARSON}?token=wrong", "/assets/search.js"):
        assert stranger.get(server.url + path).status == 403

    page = open_page(server.address)
    assert page.url == f"{server.url}/"
    page.goto(server.url + ARSON)
    page.get_by_role("button", name="Copy link").first.click()
    expect(page.locator(".rc-copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == f"{server.url}{ARSON}?rule=destruction.arson&skill=12"
    assert stranger.get(f"{server.url}/api/kernels/{kernel_id(page)}").status == 403
    assert keys["gm"][0] not in page.request.get(f"{server.url}/play/game-master").text()


def test_the_play_door_leads_a_player_to_their_own_screen(server, open_page):
    page = open_page(f"{server.url}/?join=a-key")
    expect(page.locator("main").get_by_role("link", name="Play")).to_have_attribute(
        "href", "/play/player"
    )


def test_a_busy_port_gives_way_and_ctrl_c_leaves_nothing(start_server, open_page):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        server = start_server(port=busy.getsockname()[1])
        assert server.port != busy.getsockname()[1]
    expect(open_page(server.url + ARSON).locator(SKILL)).to_be_visible()
    kernels = server.kernels()
    server.stop()
    assert kernels
    assert server.process.returncode == 0
    assert not any(kernel.is_running() for kernel in kernels)


def test_past_the_cap_a_page_waits_and_a_closed_page_frees_its_kernel(start_server, open_page):
    server = start_server(RULECORE_MAX_PAGES="1", RULECORE_SPARE_KERNELS="0")
    first = open_page(server.url + ARSON)
    expect(first.locator(SKILL)).to_be_visible()
    second = open_page(server.url + ARSON)
    expect(second.get_by_role("alert")).to_contain_text("busy")
    expect(second.locator(".rc-result")).to_contain_text("74.1%")
    first.close()
    expect(second.locator(SKILL)).to_be_visible()
    second.close()
    wait_until(lambda: not server.kernels())


def test_a_page_that_is_left_while_it_starts_frees_its_kernel_quietly(start_server, open_page):
    server, page = start_server(RULECORE_SPARE_KERNELS="0"), open_page(None)
    page.goto(server.url + ARSON, wait_until="commit")
    page.wait_for_function("typeof connection !== 'undefined'")
    channels = f"{server.url}/api/kernels/{kernel_id(page)}/channels"
    wait_until(server.kernels)
    page.goto("about:blank")
    wait_until(lambda: not server.kernels())
    assert page.request.get(channels).status == 404
    assert not server.log.read_text(encoding="utf-8")


def test_a_page_recovers_from_a_killed_kernel_and_a_restarted_server(start_server, open_page):
    server = start_server()
    page = open_page(server.url + ARSON)
    page.locator(SKILL).fill("11")
    expect(page.locator(ANSWER)).to_contain_text("62.5%")

    for kernel in server.kernels():
        kernel.kill()
    page.locator(SKILL).fill("10")
    expect(page.locator(".rc-calculator")).to_have_class(re.compile("rc-behind"))
    expect(page.locator(ANSWER)).to_contain_text("takes hold 50%")

    server.stop()
    expect(page.locator("#rc-notice")).to_contain_text("connection is lost")
    expect(page.locator(".rc-odds").first).to_have_css("opacity", "0.25")
    page.locator(SKILL).fill("9")
    start_server(port=server.port)
    expect(page.locator(ANSWER)).to_contain_text("37.5%")
    expect(page.locator("#rc-notice")).to_be_hidden()


def test_a_page_recovers_from_a_connection_that_goes_silent(server, open_page):
    page, dropping = open_page(None), []

    def relay(route):
        kernel = route.connect_to_server()
        route.on_message(lambda message: None if dropping else kernel.send(message))

    page.route_web_socket(re.compile("/channels"), relay)
    page.goto(server.url + ARSON)
    expect(page.locator(SKILL)).to_be_visible()
    dropping.append(True)
    page.locator(SKILL).fill("10")
    expect(page.locator(".rc-odds").first).to_have_css("opacity", "0.25")
    expect(page.locator("#rc-notice")).to_contain_text("connection is lost")
    dropping.clear()
    expect(page.locator(ANSWER)).to_contain_text("takes hold 50%")


def test_a_page_whose_widgets_never_start_tries_again(server, open_page):
    page = open_page(None)
    page.route("**/assets/live.js*", lambda route: route.abort(), times=1)
    page.goto(server.url + ARSON)
    expect(page.locator(ANSWER)).to_contain_text("74.1%")


def test_a_slow_phone_needs_no_second_try(server, open_page):
    page = open_page(None)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 10})
    page.goto(server.url + ARSON)
    first_kernel = kernel_id(page)
    expect(page.locator(SKILL)).to_be_visible()
    assert kernel_id(page) == first_kernel


def test_a_page_that_is_only_read_keeps_its_kernel(server, open_page):
    page = open_page(server.url + ARSON)
    expect(page.locator(SKILL)).to_be_visible()
    first_kernel = kernel_id(page)
    page.wait_for_timeout(35_000)  # Past the half minute at which the libraries' own pings fall.
    page.locator(SKILL).fill("10")
    expect(page.locator(ANSWER)).to_contain_text("takes hold 50%")
    assert kernel_id(page) == first_kernel
