"""A secret is safe when two tables that differ only in it look the same to a player."""

import inspect
from dataclasses import replace

import pytest

from rulecore.catalog import all_rules
from rulecore.errors import InputError
from rulecore.rule.inputs import as_text
from rulecore.table.access import NotAllowedError
from rulecore.table.cards import Task
from rulecore.table.game_master import GameMasterSeat
from rulecore.table.seat import Seat
from tests.table.party import tap


def shown(preview):
    return preview._replace(questions=list(preview.questions.parameters))


def everything_seen(table, by="Ann"):
    """The player's page, every card that they can open, and their exports."""
    view, me = table.seen(by), table.keys[by]
    tasks = [Task(request=each.key, character=me) for each in view.requests] + [
        Task(scene=view.scene.key, piece=piece.key, move=move, character=me)
        for piece in (view.scene.pieces if view.scene else ())
        for move in piece.moves
    ]
    cards = [shown(table.player.preview(task)) for task in tasks]
    return view, cards, table.player.export_markdown(), table.player.export_csv()


def test_secret_rolls_notes_and_preparation_leave_no_trace(table):
    table.roll()
    before = everything_seen(table)
    table.roll(secret=True)
    table.roll("security.watch")
    table.gm.note(tap(), "The butler did it", secret=True)
    table.gm.correct(tap(), *table.gm.view().items[0].place, "The cook did it")
    table.gm.ask(tap(), Task(rule="gurps.success-roll", character=table.keys["Bo"]))
    siege = table.gm.view(scene=table.gm.add_scene(tap(), "siege")).scene
    table.gm.carry_out(tap(), Task(scene=siege.key, piece=siege.pieces[0].key, move="end-the-turn"))
    assert everything_seen(table) == before
    assert table.player.view(scene=siege.key).scene is None


@pytest.mark.parametrize(
    ("kind", "by", "piece", "public", "secret"),
    [
        (
            "bomb",
            "Ann",
            "The bomb",
            {},
            {"concealment": 19, "features": 7, "bomber": 5, "trap": ""},
        ),
        ("bomb", "Ann", "The bomb", {"found": True}, {"bomber": 1, "trap": ""}),
        ("bomb", "Ann", "The bomb", {"found": True}, {"trap": "detonates"}),
        ("watch", "Ann", "The camp", {}, {"trouble_in": "", "stealth": 20, "alarm": True}),
        ("checkpoint", "Ann", "A courier", {}, {"carrying": False, "holdout": 2, "clothing": 4}),
        ("checkpoint", "Ann", "A tourist", {}, {"contraband": "metal", "smuggling": 19}),
        ("airship", "Cog", "Booby trap", {}, {"place": "", "damage": 90}),
        ("vault", "Dex", "The vault door", {}, {"needed": 99}),
    ],
)
def test_a_scenes_secrets_change_nothing_for_a_player(table, kind, by, piece, public, secret):
    table.start(kind)
    table.edit(piece, **public)
    before, game_masters = everything_seen(table, by), table.gm.view().scene
    table.edit(piece, **secret)
    assert table.gm.view().scene != game_masters
    assert without_odds(everything_seen(table, by)) == without_odds(before)


def without_odds(seen):
    view, cards, *exports = seen
    return view, [card._replace(odds=card.odds and card.odds.odds) for card in cards], exports


def test_rolling_the_night_shows_nothing_until_it_is_told(table):
    table.start("watch")
    before = everything_seen(table)
    table.move("The camp", "roll-the-night")
    assert [item.secret for item in table.gm.view().items] == [True] * 3
    assert everything_seen(table) == before


def test_a_missed_search_reads_like_an_empty_bag(table):
    table.start("checkpoint")
    told = []
    for contraband, smuggling, rival_roll in [("metal", 20, 5), ("", 5, 16)]:
        table.edit("A tourist", contraband=contraband, smuggling=smuggling)
        table.move("A tourist", "search-bags", "Ann", [8, 12, rival_roll])
        told.append(table.seen().items[0]._replace(at=None))
    assert told[0] == told[1]


HIDDEN_NUMBERS = [
    (rule, each)
    for rule in all_rules()
    for each in rule.arguments
    if each.spec.hidden and each.numeric
]


@pytest.mark.parametrize(
    ("rule", "hidden"), HIDDEN_NUMBERS, ids=[f"{r.id}-{p.name}" for r, p in HIDDEN_NUMBERS]
)
def test_no_request_shows_a_hidden_number_or_odds_that_depend_on_it(table, rule, hidden):
    blank = table.gm.preview(Task(rule=rule.id))
    cards = []
    for value in (hidden.spec.low, hidden.spec.high):
        typed = blank.values | {hidden.name: as_text(int(value))}
        table.gm.ask(tap(), Task(rule=rule.id, typed=typed, character=table.keys["Ann"]))
        task = Task(request=table.seen().requests[-1].key, character=table.keys["Ann"])
        card = shown(table.player.preview(task))
        cards.append(card._replace(odds=card.odds and card.odds.odds))
    assert cards[0] == cards[1]


@pytest.mark.parametrize(
    ("rule", "hidden"),
    [pytest.param(r, p, id=f"{r.id}-{p.name}") for r, p in HIDDEN_NUMBERS if p.spec.high >= 37],
)
def test_no_open_roll_prints_a_hidden_number(table, rule, hidden):
    for seed in range(3):
        task = Task(rule=rule.id, typed={hidden.name: "37"}, secret=False)
        table.gm.carry_out(tap(), task, seed=seed)
    for item in table.seen().items:
        said = (item.says, *item.details, *(line for line in item.working if "rolled" not in line))
        assert "37" not in " ".join(said)


def test_an_open_contest_hides_the_rival_until_the_numbers_are_shown(table):
    item = table.roll("gurps.quick-contest", [9, 17], skill=12, rival=23)
    assert "23" in " ".join(item.working)
    (theirs,) = table.seen().items
    assert theirs.dice == ("9",)
    assert not any(number in " ".join(theirs.working) for number in ("23", "17"))
    table.gm.reveal(tap(), *item.place, "numbers")
    assert table.seen().items[0].working == item.working


def test_a_reveal_can_be_undone(table):
    table.gm.reveal(tap(), *table.roll(secret=True).place, "entry")
    assert len(table.seen().items) == 1
    table.gm.step(tap(), "undo", table.gm.view().undo.number)
    assert table.seen().items == ()


def test_open_numbers_give_odds_but_not_the_trap(table):
    scene = table.start("bomb")
    table.edit("The bomb", found=True)
    defuse, traps = (table.task("The bomb", move, "Ann") for move in ("defuse", "deal-with-traps"))
    assert table.player.preview(defuse).odds is None
    table.gm.open_numbers(tap(), scene, True)
    assert table.player.preview(defuse).odds.odds == table.gm.preview(defuse).odds.odds
    assert table.player.preview(traps).odds is None
    assert table.seen().scene.pieces[0].look.secrets == ()


GAME_MASTERS_OWN = [
    name for name, member in vars(GameMasterSeat).items() if callable(member) and name[0] != "_"
]


@pytest.mark.parametrize("method", [*GAME_MASTERS_OWN, "view", "export_csv"])
def test_the_join_key_does_nothing_in_the_game_masters_seat(table, method):
    call = getattr(GameMasterSeat(table.folder, table.access.join_key), method)
    valid = {"task": Task(), "typed": "-1", "names": [], "rule_id": "gurps.range", "kind": "bomb"}
    valid |= {"event": 1, "entry": 0, "what": "entry"}
    required = [n for n, p in inspect.signature(call).parameters.items() if p.default is p.empty]
    before = table.gm.version()
    with pytest.raises(NotAllowedError):
        call(*(valid.get(name, "x") for name in required))
    assert table.gm.version() == before


@pytest.mark.parametrize("key", ["", "guess", "é", "\ud800"])
def test_a_wrong_key_opens_nothing(table, key):
    with pytest.raises(NotAllowedError):
        Seat(table.folder, key).view()


def test_renewing_the_link_shuts_out_a_seated_player(table):
    table.seen()
    table.gm.renew_join_link()
    with pytest.raises(NotAllowedError):
        table.seen()
    assert table.access.gm_key not in table.gm.join_url("http://laptop")


def test_a_player_cannot_do_the_game_masters_part(table):
    table.start("airship")
    table.gm.ask(tap(), Task(rule="gurps.success-roll", character=table.keys["Bo"]))
    before = table.gm.version()
    for task in [
        Task(rule="gurps.success-roll"),
        Task(request=table.gm.view().requests[0].key),
        table.task("Stoker"),
        table.task("Stoker", "take-cover"),
        table.task("Cog", "take-cover"),
        table.task("Booby trap", "disarm"),
        replace(table.task("Hold", "enter"), add="compartment"),
    ]:
        for attempt in (table.player.preview, lambda task: table.player.carry_out(tap(), task)):
            with pytest.raises(InputError):
                attempt(replace(task, character=table.keys["Ann"]))
    assert table.gm.version() == before


def test_a_player_cannot_set_what_the_scene_fixes_or_unveil_a_roll(table):
    table.start("bomb")
    table.gm.set_bad(tap(), "-2")
    table.gm.add_modifiers(tap(), "smoke -1")
    task = table.task("The bomb", "search", "Ann", concealment=0, minutes=20, bad=0)
    with pytest.raises(InputError, match="secret"):
        table.player.carry_out(tap(), task, ["3"])
    assert table.gm.view().items == ()
    table.player.carry_out(tap(), replace(task, secret=False, standing=False))
    rolled = table.gm.view().items[-1]
    assert rolled.secret
    assert rolled.working[:2] == (
        "Search 13, −1 smoke: roll against 12",
        "Concealment 12: roll against 12",
    )
