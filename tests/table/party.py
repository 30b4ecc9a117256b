"""A table with a party, and short ways to act at it."""

from uuid import uuid4

from rulecore.table.access import Access
from rulecore.table.cards import Task
from rulecore.table.characters import typed_character
from rulecore.table.game_master import GameMasterSeat
from rulecore.table.seat import Seat

SHEETS = {
    "Ann": (
        "gurps",
        "IQ 12, Per 13, EOD 14, Search 13, Traps 12, NBC Suit 12, Chemistry 12, "
        "Electronics Operation (Security) 12, Hazardous Materials (Chemical) 13, Combat Reflexes",
    ),
    "Bo": ("gurps", "IQ 10, Per 11, Search 11"),
    "Cog": ("gravedust", "Agility 40, Size 10, Sapping 50, Spot 30, Sabotage 20"),
    "Dex": ("genesys", "Intellect 3, Mechanics 2, Knowledge (Science) 2"),
}


def tap():
    return uuid4().hex


class Table:
    """`gm` and `player` are two seats, each with its own connection, as two pages would have."""

    def __init__(self, folder, sheets=SHEETS):
        self.folder, self.access = folder, Access(folder)
        self.gm = GameMasterSeat(folder, self.access.gm_key)
        self.player = Seat(folder, self.access.join_key)
        self.keys = {
            name: self.gm.save_character(tap(), typed_character(name, *sheet))
            for name, sheet in sheets.items()
        }

    def close(self):
        self.gm.close()
        self.player.close()

    def start(self, kind):
        return self.gm.add_scene(tap(), kind, start=True)

    def seen(self, by="Ann"):
        return self.player.view(self.keys[by])

    def piece(self, name):
        return next(each for each in self.gm.view().scene.pieces if each.name == name)

    def task(self, piece, move="", by=None, **typed):
        return Task(
            scene=self.gm.view().scene.key,
            piece=self.piece(piece).key,
            move=move,
            character=self.keys.get(by, ""),
            typed={name: str(value) for name, value in typed.items()},
        )

    def edit(self, piece, **typed):
        self.gm.carry_out(tap(), self.task(piece, **typed))

    def move(self, piece, move, by=None, dice=None, seed=0, **typed):
        """Made from the game master's seat, where every die can be entered."""
        entered = None if dice is None else [str(each) for each in dice]
        self.gm.carry_out(tap(), self.task(piece, move, by, **typed), entered, seed)

    def roll(self, rule="gurps.success-roll", dice=None, secret=None, by=None, **typed):
        typed = {name: str(value) for name, value in typed.items()}
        task = Task(rule=rule, typed=typed, secret=secret, character=self.keys.get(by, ""))
        self.gm.carry_out(tap(), task, dice and [str(each) for each in dice])
        return self.gm.view().items[0]
