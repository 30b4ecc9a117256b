from contextlib import suppress
from random import Random

import pytest

from rulecore.errors import InputError
from rulecore.table.cards import Task
from rulecore.table.scenes import KINDS
from tests.table.party import tap


def headline(table, piece):
    return table.piece(piece).look.headline


def facts(table, piece):
    return table.piece(piece).look.facts


def names(table, by):
    return [piece.name for piece in table.seen(by).scene.pieces]


def test_the_bombs_timer_pays_for_every_step(table):
    table.start("bomb")
    table.move("The bomb", "search", "Ann", [15, 8])
    assert (headline(table, "The bomb"), facts(table, "The bomb")[1]) == ("6:00", "Not found yet")
    table.move("The bomb", "search", "Ann", [8, 15])
    assert [item.says for item in table.seen().items] == [
        "A minute's search finds it.",
        "A minute's search turns up nothing.",
    ]
    table.move("The bomb", "deal-with-traps", "Ann", [9, 15])
    assert "sprung" in table.seen().items[0].says
    table.move("The bomb", "deal-with-traps", "Ann", [9])  # Once spotted, it stays spotted.
    assert (headline(table, "The bomb"), facts(table, "The bomb")[2]) == ("3:00", "Clear of traps")
    with pytest.raises(InputError, match="Only 3:00 is left"):
        table.move("The bomb", "defuse", "Ann", seconds="3:01")
    # 14, −2 for the features and −5 for half the time is 7. A 6 makes it by 1; the bomber ties 13.
    table.move("The bomb", "defuse", "Ann", [6, 13], seconds="2:30")
    assert (headline(table, "The bomb"), facts(table, "The bomb")) == ("0:30", ("Defused",))


def test_the_bomb_goes_off_at_zero_unless_that_attempt_won(table):
    table.start("bomb")
    table.edit("The bomb", found=True, seconds=300, trap="")
    table.move("The bomb", "defuse", "Ann", [14, 8])
    assert facts(table, "The bomb") == ("Gone off",)
    table.gm.step(tap(), "undo", table.gm.view().undo.number)
    table.move("The bomb", "defuse", "Ann", [8, 14])
    assert (headline(table, "The bomb"), facts(table, "The bomb")) == ("0:00", ("Defused",))


def test_an_attempt_of_thirty_seconds_is_the_last(table):
    table.start("bomb")
    table.edit("The bomb", found=True, features=0)
    table.move("The bomb", "defuse", "Ann", [10, 8], seconds=30)
    assert table.seen().scene.pieces[0].moves == {}


def test_a_surprised_camp_recovers_turn_by_turn(table):
    table.start("watch")
    assert [facts(table, f"{n} watch") for n in ("First", "Second")] == [("Ann",), ("Bo",)]
    table.edit("The camp", darkness=-10)  # Bo's 11 falls below 3, so he cannot win.
    table.move("The camp", "roll-the-night")
    assert "gets through" in table.piece("The camp").look.secrets[1]
    table.move("The camp", "tell-the-players")
    table.gm.add_modifiers(tap(), "fog -4")
    table.move("Ann", "recover", dice=[16])  # IQ 12 + 6.
    table.move("Bo", "recover", dice=[11])
    assert (headline(table, "Ann"), headline(table, "Bo")) == ("Acts on turn 2", "Stunned")
    table.move("Bo", "recover", dice=[11])  # IQ 10 + 1, and fog does not slow his wits.
    assert (headline(table, "Bo"), headline(table, "The camp")) == ("Acts on turn 3", "")


def test_the_best_sentry_rolls_and_next_turn_skips_who_has_rolled(table):
    table.start("watch")
    table.move("Second watch", "join-or-leave", "Ann")
    table.edit("The camp", darkness=-10, edge=-2)
    table.gm.add_modifiers(tap(), "fog -1")
    table.move("The camp", "roll-the-night")
    assert table.gm.view().items[1].who == "Second watch, Ann"
    table.move("The camp", "tell-the-players")
    table.move("Bo", "recover", dice=[15])
    table.move("The camp", "next-turn")
    assert [item.who for item in table.seen().items[:2]] == ["Ann", "Bo"]


def test_a_pat_down_uses_the_squads_gear(table):
    table.start("checkpoint")
    table.move("A courier", "pat-down", "Ann", [10, 12, 10])
    assert "+1 for time, +1 from the handheld" in " ".join(table.seen().items[0].working)
    assert headline(table, "A courier") == "Caught"
    table.move("A tourist", "pat-down", "Ann", [10, 3, 18])
    assert table.seen().items[0].says == "Nothing turns up."


def test_haste_adds_up_from_detection_to_cleanup(table):
    table.start("checkpoint")
    for move, dice, haste in [
        ("recall-details", None, "No haste"),
        ("detect", [14], "Haste −1"),
        ("detect", [18, 2], "Haste −3"),
        ("detect", [5], "Haste −3"),
        ("suit-up", [13], "Haste −4"),
        ("disarm", [10], "Haste −5"),
    ]:
        typed = {"skill": 14} if move == "recall-details" else {}
        table.move("The device", move, "Ann", dice or [10], **typed)
        assert headline(table, "The device") == haste
    table.move("The device", "disarm", "Ann", [8])
    assert table.seen().items[0].working[0] == "Hazardous Materials 13, −5 haste: roll against 8"
    table.move("The device", "suit-up", "Ann", [18])
    table.move("The device", "plan-the-cleanup", "Ann", [7])
    table.move("The device", "clean-up", "Ann", [8])
    assert table.seen().items[0].working[0].endswith("13, −5 exposure: roll against 8")
    assert facts(table, "The device")[0] == "Made safe"


def test_what_is_left_of_a_blast_reaches_the_next_compartment(table):
    table.start("airship")
    table.move("Aft bulkhead", "set-a-charge", "Cog", [10], damage=60)  # 10 + 50 meets 40 × 1.5.
    table.move("Engine room", "enter", "Cog")
    table.move("Charge", "set-it-off", "Cog")
    assert headline(table, "Aft bulkhead") == "Breached"
    # 40 gets through, and nobody's D100 can reach 160.
    assert [facts(table, name)[-1] for name in ("Stoker", "Engineer")] == ["40 damage taken"] * 2
    assert headline(table, "Cog") == "40 damage incoming"
    table.player.carry_out(tap(), table.task("Cog", "dive-for-cover", "Cog"), ["100"])
    assert facts(table, "Cog") == ("Engine room", "40 damage taken")


def test_a_sappers_mishap_hurts_the_sapper(table):
    table.start("airship")
    table.move("Aft bulkhead", "set-a-charge", "Cog", [5], handling=50)  # 55 misses 75 by 20.
    assert facts(table, "Cog")[-1] == "17 damage taken"


@pytest.mark.parametrize(("sapping", "damage", "spotted"), [(0, 200, True), (200, 20, False)])
def test_a_booby_trap_is_hidden_until_someone_enters(table, sapping, damage, spotted):
    table.start("airship")
    table.edit("Booby trap", sapping=sapping, damage=damage)
    table.move("Stoker", "move", place=table.piece("Bridge").key)
    assert "Booby trap" not in repr(table.seen("Cog"))
    table.player.carry_out(tap(), table.task("Bridge", "enter", "Cog"))
    assert ("Booby trap" in names(table, "Cog")) == spotted
    assert headline(table, "Cog") == ("" if spotted else "20 damage incoming")


def test_improvised_charges_keep_their_volatility_until_they_are_used(table):
    table.start("vault")
    table.move("The workshop", "improvise", "Dex", ["3 success"], recipe="thermobaric")
    assert headline(table, "In stock") == "3 charges of Thermobaric Gas"
    assert facts(table, "In stock") == ("Very Volatile", "Improvised")
    with pytest.raises(InputError, match="that is all there is"):
        table.move("In stock", "set-charges", "Dex", charges=4)
    table.move("In stock", "set-charges", "Dex", ["1 failure 1 threat"], charges=3)
    assert headline(table, "In stock") == "3 charges of Thermobaric Gas"
    table.move("In stock", "set-charges", "Dex", ["2 success 4 threat"], charges=2)
    assert "while you are setting them" in table.seen().items[1].says
    assert (headline(table, "In stock")[0], headline(table, "The vault door")) == ("1", "Shut")


def test_a_conversion_uses_up_bought_charges(table):
    scene = table.start("vault")
    table.gm.carry_out(tap(), Task(scene=scene, add="stock", typed={"count": "2"}))
    dice = ["3 success 2 advantage"]
    table.move("In stock", "convert-to-shaped", "Dex", dice, polymer_charges=2)
    assert (headline(table, "In stock"), facts(table, "In stock")[0]) == (
        "2 Shaped Charges",
        "Stable",
    )
    table.edit("The vault door", needed=21)
    table.move("In stock", "set-charges", "Dex", ["1 success"])  # 15 + 5 + 1.
    assert headline(table, "The vault door") == "Blown open"
    assert "In stock" not in names(table, "Dex")


def test_fires_burn_from_the_next_turn_and_bring_a_building_down(table):
    table.start("siege")
    table.edit("The chapel", markers=7)
    table.move("The chapel", "shoot", dice=[1], firepower=24)
    table.move("The chapel", "roll-a-critical", dice=[8])
    assert headline(table, "The chapel") == "10 of 12 markers"
    table.move("The battle", "end-the-turn")
    assert headline(table, "The chapel") == "11 of 12 markers"
    assert facts(table, "The chapel")[-1] == "4 units inside, with 1 marker"
    table.move("The battle", "end-the-turn")
    assert (headline(table, "The chapel"), headline(table, "The battle")) == ("Fallen", "Turn 3")
    assert table.seen().items[0].title == "Catastrophic damage"
    assert headline(table, "The depot") == "0 of 16 markers"


def test_a_fall_can_be_rolled_with_real_dice(table):
    table.start("siege")
    table.edit("The chapel", markers=11)
    table.move("The chapel", "shoot", dice=[2], firepower=8)
    table.move("The chapel", "roll-for-the-fall", dice=[3, 1])
    assert facts(table, "The chapel")[0].endswith("1 of 4 units lost.")


def test_an_assault_leaves_its_criticals_to_be_rolled(table):
    table.start("siege")
    # Double the total is +2, so equal dice win by 2. Both attacks hit, and one is a critical.
    table.move("The depot", "assault", dice=[3, 3, 2, 1], assault_value=8, units=2)
    assert headline(table, "The depot") == "2 of 16 markers"
    assert "1 critical to roll" in facts(table, "The depot")


@pytest.mark.parametrize("kind", KINDS)
def test_any_order_of_moves_and_edits_leaves_a_scene_that_can_be_played(table, kind):
    random, scene = Random(kind), table.start(kind)
    for seed in range(150):
        view = table.gm.view().scene
        tasks = [Task(scene=scene, add=each) for each in view.addable] + [
            Task(scene=scene, piece=piece.key, move=move, character=random.choice([*view.cast, ""]))
            for piece in view.pieces
            for move in ("", *piece.moves, *piece.moves)
        ]
        task = random.choice(tasks)
        for name, asked in table.gm.preview(task).questions.parameters.items():
            values = [*asked.choices] or [asked.spec.low, asked.spec.high, "", "yes", "no"]
            if random.random() < 0.15:
                value = random.choice(values)
                task = task.typing({name: str(getattr(value, "key", value))})
        with suppress(InputError):
            if task.piece and random.random() < 0.03:
                table.gm.remove_piece(tap(), scene, task.piece)
            else:
                table.gm.carry_out(tap(), task, seed=seed)
        table.seen()
    assert table.gm.version()[1] > 60


def test_a_trap_stays_spotted_after_it_fells_someone(table):
    table.start("bomb")
    table.edit("The bomb", found=True, trap="incapacitates")
    table.move("The bomb", "deal-with-traps", "Ann", [5, 16])
    assert facts(table, "The bomb")[2:] == (
        "A trap has been spotted, and is still live",
        "Out of action: Ann",
    )


def test_a_search_needs_its_whole_minute(table):
    table.start("bomb")
    table.edit("The bomb", seconds=59)
    assert "search" not in table.piece("The bomb").moves


def test_exposure_hampers_the_roll_to_work_a_detector(table):
    table.start("checkpoint")
    table.edit("The device", phase="located")
    table.move("The device", "suit-up", "Ann", [18])
    table.move("A courier", "pat-down", "Ann")
    assert table.gm.view().items[0].working[0].endswith("roll against 7")


@pytest.mark.parametrize(("explosive", "state"), [("polymer", "Shut"), ("shaped", "Blown open")])
def test_breach_gets_through_a_targets_soak(table, explosive, state):
    scene = table.start("vault")
    table.gm.carry_out(tap(), Task(scene=scene, add="stock", typed={"explosive": explosive}))
    table.edit("The vault door", needed=16, soak=10)
    table.move("In stock", "set-charges", "Dex", ["1 success"])
    assert headline(table, "The vault door") == state
