"""The six scenes, and what must hold in all of them: a game master and two phones, under --lan."""

import json
import re
from contextlib import closing
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rulecore.table.access import Access
from rulecore.table.game_master import GameMasterSeat
from tests.harness import PHONE, Server, kernel_process
from tests.table.pages import Screen, game_master_url, join_url
from tests.table.party import SHEETS, Table


@pytest.fixture(scope="module")
def lan_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("table"), "--lan", RULECORE_SPARE_KERNELS="3") as server:
        yield server


@pytest.fixture
def sit_down(lan_server, open_page):
    """Starts a new table, and opens the game master's screen and one for each name."""

    def sit_down(*names, sheets=SHEETS, server=lan_server):
        with closing(GameMasterSeat(server.data, Access(server.data).gm_key)) as seat:
            seat.new_table("Tonight")
        Table(server.data, sheets).close()
        pages = [open_page(game_master_url(server))]
        pages += [open_page(join_url(server), PHONE, has_touch=True) for _ in names]
        screens = [Screen(page).ready() for page in pages]
        for name, screen in zip(names, screens[1:], strict=True):
            if name:
                screen.tap(name)
                expect(screen.page.locator("#rc-table-sheet")).to_contain_text(name)
        return screens

    return sit_down


def test_the_bomb(sit_down):
    gm, ann, bo = sit_down("Ann", "Bo")
    gm.tap("The bomb")
    expect(bo.piece("The bomb")).to_contain_text("7:00")
    expect(gm.piece("The bomb")).to_contain_text("2 anti-tamper features")
    gm.edit("The bomb", concealment=0, bomber=2)  # Below 3 the bomber cannot win a contest.

    while True:
        ann.move("The bomb", "Search")
        expect(ann.card).to_contain_text("Search 13")
        expect(ann.card.get_by_role("button", name="Enter dice")).to_have_count(0)
        ann.go()
        for screen in gm, ann, bo:
            expect(screen.piece("The bomb")).to_contain_text("6:00")
        expect(gm.entries.nth(1)).to_contain_text("secret")
        expect(bo.entries).to_have_count(1)
        if "finds it" in bo.entries.inner_text():
            break
        gm.tap("Undo")
        expect(ann.piece("The bomb")).to_contain_text("7:00")

    ann.move("The bomb", "Deal with traps")
    ann.enter(9, 10)
    expect(bo.piece("The bomb")).to_contain_text("Clear of traps")

    ann.move("The bomb", "Defuse")
    choices = ann.card.get_by_role("group", name="Choices")
    expect(choices).to_contain_text("3:00skill 8")  # 14, −2 for the features, −4 for the haste.
    expect(ann.card).not_to_contain_text("%")
    gm.tap("Players know")
    expect(choices).to_contain_text("3:00skill 8 · 98.1%")  # All but 17 and 18: 212 of 216.
    ann.tap("3:00", choices)
    ann.tap("Enter dice")
    ann.throw(19)
    expect(ann.card.get_by_role("alert")).to_contain_text("cannot show")
    ann.throw(8)
    for screen in gm, ann, bo:
        expect(screen.piece("The bomb")).to_contain_text("2:00Defused")
        expect(screen.entries.first).to_contain_text("Rolled 8")


def test_the_night_watch(sit_down):
    gm, ann, bo = sit_down("Ann", "Bo")
    gm.tap("The night watch")
    bo.move("Third watch", "Join or leave")
    expect(gm.piece("Third watch")).to_contain_text("AnnBo")
    gm.edit("The camp", darkness=-10)
    gm.move("The camp", "Roll the night")
    expect(gm.entries.filter(has_text="secret")).to_have_count(3)
    expect(gm.entries.nth(1)).to_contain_text(re.compile("Second watch, Bo.*surprised"))
    gm.move("The camp", "Tell the players")
    expect(ann.entries).to_have_count(1)

    expect(ann.piece("Bo").get_by_role("button")).to_have_count(0)
    ann.move("Ann", "Recover")
    expect(ann.card).to_contain_text("+6 Combat Reflexes")
    ann.enter(14)
    bo.move("Bo", "Recover")
    bo.enter(11)
    expect(gm.piece("Ann")).to_contain_text("Acts on turn 2")
    expect(gm.piece("Bo")).to_contain_text("Rolls for turn 2")
    gm.move("The camp", "Next turn")
    expect(ann.entries).to_have_count(4)
    expect(ann.entries.first).to_contain_text("+1 on turn 2")


def test_the_checkpoint(sit_down):
    gm, ann, bo = sit_down("Ann", "Bo")
    gm.tap("The checkpoint")
    gm.edit("A courier", holdout=0)
    bo.move("A courier", "Pat down")
    bo.set(device="None")
    expect(bo.card.locator(".rc-input-operator_skill")).to_be_hidden()
    bo.enter(10)
    expect(ann.piece("A courier")).to_contain_text("Caught")
    ann.move("A courier", "Search bags")
    ann.enter(9, 9)
    expect(bo.entries.first).to_contain_text("Nothing turns up")

    for move, dice, news in [
        ("Detect", [12], "Haste −1"),
        ("Detect", [18, 2], "Haste −3"),
        ("Detect", [9], "Located"),
        ("Suit up", [14], "Haste −4"),
        ("Disarm", [8], "Haste −5"),
        ("Disarm", [6], "Disarmed"),
        ("Clean up", [11], "Made safe"),
    ]:
        ann.move("The device", move)
        ann.enter(*dice)
        expect(bo.piece("The device")).to_contain_text(news)
    expect(gm.entries.nth(1)).to_contain_text("−5 haste: roll against 6")


def test_the_airship(sit_down):
    gm, cog, bo = sit_down("Cog", "Bo")
    gm.tap("The airship")
    gm.edit("Booby trap", sapping=200)
    cog.move("Aft bulkhead", "Set a charge")
    cog.enter(55)
    cog.move("Charge", "Set it off")
    expect(bo.piece("Aft bulkhead")).to_contain_text("Breached")
    expect(bo.log).to_contain_text("15 damage gets through")  # 35 against a durability of 20.
    expect(bo.entries.filter(has_text="Evading a blast")).to_have_count(2)

    expect(cog.page.locator("body")).not_to_contain_text("Booby trap")
    cog.move("Bridge", "Enter")
    expect(bo.log).to_contain_text("You set the trap off")
    cog.move("Cog", "Dive for cover")
    cog.enter(49)  # With Agility 40 and Size 10 that is 79, one short of 4 × 20.
    expect(gm.piece("Cog")).to_contain_text("20 damage taken")


def test_the_vault(sit_down):
    gm, dex, bo = sit_down("Dex", "Bo")
    gm.tap("The vault")
    dex.move("The workshop", "Improvise")
    dex.tap_symbols("success", "success", "success")
    expect(bo.piece("In stock")).to_contain_text("3 Polymer ChargesVolatile")
    dex.move("In stock", "Set charges")
    dex.tap("1 charge", dex.card)
    dex.tap_symbols("failure", "threat")
    expect(gm.entries.first).to_contain_text("The game master may spend it")
    dex.move("In stock", "Set charges")
    dex.tap_symbols("success")
    expect(bo.piece("The vault door")).to_contain_text("Blown open")  # 15 + 10 + 1 against 25.
    expect(gm.piece("In stock")).to_contain_text("1 Polymer Charge")


def test_the_siege(sit_down):
    gm, ann, bo = sit_down("Ann", "Bo")
    gm.tap("The siege")
    for screen, criticals in (ann, 0), (bo, 0), (gm, 1):
        screen.move("The chapel", "Shoot")
        screen.set(firepower=24)
        expect(screen.card).to_contain_text("takes 3 markers")
        screen.enter(criticals)
    bo.move("The chapel", "Roll a critical")
    bo.enter(8)
    expect(ann.piece("The chapel")).to_contain_text("1 fire burning")
    for news in "10 of 12", "11 of 12", "Fallen":
        gm.move("The battle", "End the turn")
        expect(ann.piece("The chapel")).to_contain_text(news)
    expect(bo.entries.first).to_contain_text("Catastrophic damage")
    expect(bo.piece("The depot")).to_contain_text("0 of 16")


def test_two_taps_roll_and_the_log_can_be_put_right(sit_down):
    gm, ann = sit_down("Ann")
    gm.say("add_modifier", "darkness −3")
    expect(ann.page.locator("#rc-table-standing")).to_have_text("−3 darkness")
    gm.tap("Success roll")
    gm.card.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(ann.entries).to_have_count(1)
    expect(ann.entries).to_contain_text("−3 darkness")

    gm.page.get_by_label("Any rule").select_option("security.spot-trouble")
    expect(gm.card).to_contain_text("Roll in secret")
    gm.go()
    expect(gm.entries).to_have_count(2)
    gm.entries.first.locator("summary").click()
    gm.tap("Reveal")
    expect(ann.entries).to_have_count(2)
    gm.tap("Correct")
    gm.say("correct", "She sees the glint after all.")
    expect(ann.entries.first).to_contain_text("corrected")
    gm.tap("Undo")
    expect(ann.log).not_to_contain_text("glint")
    gm.tap("Redo")
    expect(ann.log).to_contain_text("glint")


def test_two_players_answer_a_request_at_once(sit_down):
    gm, ann, bo = sit_down("Ann", "Bo")
    gm.say("search", "stuned")
    gm.tap("Recovering from surprise")
    gm.set(turns=1)
    expect(gm.card).to_contain_text("50%")
    gm.tap("Ask all")
    expect(bo.card).to_contain_text("50%")
    expect(ann.card).to_contain_text("98.1%")
    for screen in ann, bo:
        screen.card.get_by_role("button", name="Roll", exact=True).dispatch_event("click")
    for screen in gm, ann, bo:
        expect(screen.entries).to_have_count(2)
    orders = {tuple(each.entries.locator("b").all_inner_texts()) for each in (gm, ann, bo)}
    assert orders in ({("Ann", "Bo")}, {("Bo", "Ann")})


def record(page):
    """Everything that the page is sent after its own HTML, by HTTP or websocket."""
    traffic = SimpleNamespace(frames=[], bodies=[])

    def keep(request):
        if request.resource_type != "document":  # Chromium may drop a streamed page's body.
            traffic.bodies.append(request.response().body())

    page.on("requestfinished", keep)
    page.on("websocket", lambda s: s.on("framereceived", lambda f: traffic.frames.append(f)))
    return traffic


def test_no_secret_reaches_a_player(sit_down, open_page, lan_server):
    (gm,) = sit_down()
    page = open_page(None, PHONE)
    traffic = record(page)
    page.goto(join_url(lan_server))
    ann = Screen(page).ready()
    ann.tap("Ann")
    gm.tap("The bomb")
    gm.edit("The bomb", bomber=37, concealment=38, trap="Puts you out of action", found=True)
    ann.move("The bomb", "Defuse")
    expect(ann.card).to_contain_text("roll against 12")

    quiet_from = len(traffic.frames)
    gm.page.locator("form[data-action=note] input").fill("The butler built it")
    gm.tap("Secret", exact=True)
    gm.page.get_by_label("Any rule").select_option("security.danger-sense")
    gm.go()
    gm.tap("+ Scene")
    gm.tap("Prepare", gm.page.locator("[data-kind=airship]"))
    expect(gm.piece("Stoker")).to_be_visible()
    page.wait_for_timeout(300)
    assert not [f for f in traffic.frames[quiet_from:] if '"update"' in as_text(f)]

    ann.enter(12)
    expect(ann.entries).to_contain_text("still armed")
    exports = [ann.download(f"Save as {kind}") for kind in ("Markdown", "CSV")]
    traffic.bodies.append(page.request.get(join_url(lan_server)).body())
    assert b'data-door="play"' in traffic.bodies[-1]
    sent = " ".join(map(as_text, [*traffic.frames, *traffic.bodies, *exports, page.content()]))
    assert "still armed" in " ".join(map(as_text, traffic.frames))
    known = as_text(gm.download("Save as Markdown")) + gm.page.content()
    for secret in "butler", "Danger Sense", "Bomber 37", "Stoker", "out of action":
        assert secret in known
        assert secret not in sent
    assert "Concealment" not in sent
    assert Access(lan_server.data).gm_key not in sent


def as_text(content):
    return content if isinstance(content, str) else content.decode(errors="replace")


def test_the_join_link_is_not_the_game_masters_and_can_be_renewed(sit_down, lan_server):
    gm, ann = sit_down("Ann")
    gm.unfold("Invite players")
    expect(gm.page.get_by_alt_text("The QR code")).to_be_visible()
    ann.page.goto(f"{lan_server.url}/play/game-master")
    expect(ann.page.get_by_role("alert")).to_contain_text("game master's screen")
    ann.page.go_back()
    ann.ready()
    gm.tap("Renew the link")
    expect(ann.page.get_by_role("alert")).to_contain_text("scan the code")
    expect(ann.page.locator(".rc-table")).not_to_contain_text("Ann")
    ann.page.goto(join_url(lan_server))
    expect(ann.page.locator("#rc-table-sheet")).to_contain_text("Ann")
    assert "join" not in ann.page.url


def test_a_calculator_link_copied_by_the_game_master_has_no_key(lan_server, open_page):
    page = open_page(game_master_url(lan_server).replace("play/game-master", "destruction/arson"))
    page.get_by_role("button", name="Copy link").first.click()
    link = page.evaluate("navigator.clipboard.readText()")
    assert "rule=destruction.arson" in link
    access = Access(lan_server.data)
    assert not any(key in link for key in (access.token, access.gm_key, access.join_key))


def test_without_lan_one_computer_can_open_both_screens(start_server, open_page):
    page = open_page(f"{start_server().url}/play/game-master")
    gm = Screen(page).ready()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="open a player's screen").click()
    gm.say("note", "Welcome")
    expect(Screen(popup.value).entries).to_contain_text("Welcome")


def test_characters_are_typed_or_imported_and_a_table_travels(sit_down):
    gm, zoe = sit_down(None, sheets={})
    name = '<b>Zoë</b> "O\'Neil"'
    zoe.unfold("New character")
    upload = zoe.page.locator("input[type=file]")
    upload.set_input_files({"name": "a.gcs", "mimeType": "text/plain", "buffer": b"hello"})
    expect(zoe.page.get_by_role("alert")).to_be_visible()
    zoe.page.get_by_label("Name").fill(name)
    zoe.page.get_by_label("Attributes and skills").fill("IQ 12, EOD 14")
    zoe.tap("Add character")
    expect(gm.page.locator("#rc-table-party")).to_contain_text(name)

    sheet = {
        "version": 5,
        "profile": {"name": "=1+1", "portrait": "A" * 20 * 2**20},
        "attributes": [{"attr_id": "iq", "calc": {"value": 11}}],
        "skills": [{"name": "Search", "calc": {"level": 13}}],
    }
    gm.unfold("New character")
    gm.upload("import_character", json.dumps(sheet).encode())
    expect(gm.page.locator("#rc-table-party")).to_contain_text("=1+1")

    gm.unfold("Tables")
    exported = gm.download("Export this table")
    gm.say("new_table", "Empty")
    expect(zoe.page.locator("#rc-table-party")).to_contain_text("Empty has no characters")
    gm.upload("import_table", exported)
    expect(zoe.page.locator("#rc-table-sheet summary")).to_contain_text(name)

    tables = gm.page.locator("#rc-table-tables")
    gm.unfold("Rename or delete a table")
    gm.say("rename_table", "Zoë's table")
    gm.tap("Delete Empty")
    expect(tables).to_contain_text("Tables: Zoë's table")
    expect(tables).not_to_contain_text("Empty")


def test_screens_come_back_by_themselves_after_the_server_is_killed(sit_down, start_server):
    server = start_server("--lan")
    gm, ann = sit_down("Ann", server=server)
    gm.tap("The bomb")
    gm.move("The bomb", "A minute passes")
    expect(ann.piece("The bomb")).to_contain_text("6:00")
    for process in [server.process, *server.kernels()]:
        process.kill()
    expect(ann.page.locator("#rc-notice")).to_be_visible()
    start_server("--lan", port=server.port)
    for screen in gm, ann:
        expect(screen.page.locator("#rc-notice")).to_be_hidden()
        expect(screen.piece("The bomb")).to_contain_text("6:00")
    expect(ann.page.locator("#rc-table-sheet")).to_contain_text("Ann")
    gm.move("The bomb", "A minute passes")
    expect(ann.piece("The bomb")).to_contain_text("5:00")


def test_a_phone_that_slept_until_its_kernel_was_culled_catches_up(sit_down, lan_server):
    gm, ann = sit_down("Ann")
    gm.tap("The bomb")
    expect(ann.piece("The bomb")).to_contain_text("7:00")
    set_hidden = "value => Object.defineProperty(document, 'hidden', {value, configurable: true})"
    ann.page.evaluate(set_hidden, True)
    kernel_process(ann.page, lan_server.process.pid).kill()
    gm.move("The bomb", "A minute passes")
    expect(gm.piece("The bomb")).to_contain_text("6:00")
    ann.page.evaluate(set_hidden, False)
    expect(ann.piece("The bomb")).to_contain_text("6:00")
    expect(ann.page.locator("#rc-table-sheet")).to_contain_text("Ann")


def test_both_screens_fit_a_phone_and_are_accessible(sit_down):
    gm, cog = sit_down("Cog")
    gm.page.set_viewport_size(PHONE)
    gm.tap("The airship")
    for screen in cog, gm:
        screen.move("Hold", "Set a charge")
        screen.go()
        screen.move("Aft bulkhead", "Set a charge")
        expect(screen.card).to_contain_text("Handling")
        assert screen.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        for button in screen.page.locator(".rc-table button:visible").all():
            assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44
        found = Axe().run(screen.page)
        assert not found.violations_count, found.generate_report()
