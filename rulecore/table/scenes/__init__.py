"""Scenes with state. Each is declared as pieces, and as moves over the book's rules."""

from random import Random

from rulecore.errors import unknown
from rulecore.table.events import Scene
from rulecore.table.scenes import airship, bomb, checkpoint, siege, vault, watch
from rulecore.table.scenes.stage import Stage
from rulecore.table.state import State

KINDS = {
    kind.key: kind
    for kind in (bomb.SCENE, watch.SCENE, checkpoint.SCENE, airship.SCENE, vault.SCENE, siege.SCENE)
}


def stage_of(
    scene: Scene, state: State, character: str = "", random: Random | None = None
) -> Stage:
    if scene.kind not in KINDS:
        raise unknown("kind of scene", scene.kind, KINDS)
    return Stage(KINDS[scene.kind], scene, state, character, random)


def new_scene(kind: str, title: str, state: State) -> Scene:
    stage = stage_of(Scene(kind=kind, title=title, pieces={}), state)
    for piece in stage.kind.opening(stage):
        stage.put(piece)
    return stage.scene


def check_scene(scene: Scene) -> None:
    """Raises `InputError` unless this release can play the scene."""
    stage_of(scene, State())
