"""The `rulecore` command. Each subcommand imports what it needs, so that `calc` starts fast."""

import json
import sys
from collections.abc import Iterable, Mapping
from io import TextIOWrapper
from pathlib import Path
from random import Random
from typing import Any, BinaryIO

import click

from rulecore.catalog import all_rules, find_rule
from rulecore.errors import InputError, quoted
from rulecore.rule import Outcome, Rule
from rulecore.text import percent

_FOLDER = click.Path(file_okay=False, path_type=Path)
_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_data_option = click.option(
    "--data", type=_FOLDER, help="Where tables and copies are kept.  [default: your data folder]"
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # A Windows pipe may have no minus sign or no ×.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly on this one.
        except (InputError, OSError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands)
@click.version_option(package_name="rulecore")
def main() -> None:
    """Short Fuse: an interactive rulebook for demolition and security in four tabletop games."""


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8866, help="If busy, the next free.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--lan", is_flag=True, help="Let phones on this network join, with a token.")
@click.option("--address", help="With --lan: this computer's address, if the guess is wrong.")
@_data_option
def serve(port: int, no_browser: bool, lan: bool, address: str | None, data: Path | None) -> None:
    """Serve the book, the table and the lessons."""
    from rulecore.app.server import serve_book
    from rulecore.table.access import data_folder

    if address and not lan:
        raise InputError("--address applies only with --lan.")
    serve_book(port, data or data_folder(), lan=lan, address=address, browser=not no_browser)


@main.command(context_settings={"ignore_unknown_options": True})
@_data_option
@click.argument("lab_options", nargs=-1, type=click.UNPROCESSED)
def lab(data: Path | None, lab_options: tuple[str, ...]) -> None:
    """Open your own editable copy of the book in JupyterLab, which gets any other options."""
    from rulecore.app.lab import open_lab
    from rulecore.table.access import data_folder

    open_lab(data or data_folder(), lab_options)


@main.command("list")
@_json_option
def list_rules(as_json: bool) -> None:
    """List every rule."""
    rules = all_rules()
    if as_json:
        _print_json([_description(rule) for rule in rules])
    else:
        _print_columns((rule.id, f"{rule.title} ({', '.join(rule.parameters)})") for rule in rules)


@main.command()
@click.argument("rule_id", metavar="ID")
@click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...")
@_json_option
def calc(rule_id: str, inputs: tuple[str, ...], as_json: bool) -> None:
    """Give a rule's exact odds and its working."""
    result = find_rule(rule_id).calc(_named(inputs))
    if as_json:
        _print_json(result.as_json())
        return
    click.echo(result.sentence)
    if isinstance(next(iter(result.outcomes.weights), None), Outcome):
        _print_columns((name, percent(chance)) for name, chance in result.odds.items())
    _print_columns(result.shown.items())
    _print_columns((each.label, percent(each.success)) for each in result.fields.get("options", ()))
    click.echo("".join(f"\n{note.text}" for note in result.working))


@main.command()
@click.argument("rule_id", metavar="ID")
@click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...")
@click.option("--seed", type=int, help="Make the book's dice repeatable.")
@click.option(
    "--dice",
    multiple=True,
    metavar="ROLL...",
    help="The dice that you rolled, a word for each roll: 11, or 3+4+4, or '2 success 1 threat'.",
)
@_json_option
def roll(
    rule_id: str, inputs: tuple[str, ...], seed: int | None, dice: tuple[str, ...], as_json: bool
) -> None:
    """Play a rule once."""
    rule, random = find_rule(rule_id), Random(seed)
    if dice:
        further_rolls = [word for word in inputs if "=" not in word]
        given = _named(word for word in inputs if "=" in word)
        play = rule.enter(given, [*dice, *further_rolls], random)
    else:
        play = rule.roll(_named(inputs), random)
    if as_json:
        _print_json(play.as_json())
        return
    click.echo("".join(f"{note.text}\n" for note in play.working))
    click.echo(play.sentence)
    _print_columns(play.shown.items())


@main.command()
@click.argument("file", type=click.File("rb"))
@_json_option
def character(file: BinaryIO, as_json: bool) -> None:
    """Read a character file from GCS or Foundry."""
    from rulecore.table.characters import MAX_FILE_BYTES, read_character

    sheet = read_character(file.read(MAX_FILE_BYTES + 1))
    if as_json:
        _print_json(sheet.as_json())
        return
    click.echo(f"{sheet.name} ({sheet.system})")
    for levels in (sheet.attributes, sheet.skills):
        _print_columns((name, str(level)) for name, level in levels.items())


@main.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
def build(folder: Path) -> None:
    """Write the book as static pages."""
    from rulecore.app.static_edition import StaticEdition

    edition = StaticEdition(folder)
    edition.write_assets()
    with click.progressbar(edition.chapters, label="Writing", file=sys.stderr) as chapters:
        for chapter in chapters:
            edition.write_page(chapter)
    click.echo(folder / "index.html")


def _named(words: Iterable[str]) -> dict[str, str]:
    inputs: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals:
            raise InputError(f"Write each input as name=value, not {quoted(word)}.")
        if name in inputs:
            raise InputError(f"{name} is given twice.")
        inputs[name] = value
    return inputs


def _description(rule: Rule) -> dict[str, Any]:
    from rulecore.book import the_book

    chapter = the_book().chapter_of(rule.id)
    inputs = {
        name: {"label": each.spec.label, "allowed": each.allowed, "required": each.required}
        for name, each in rule.parameters.items()
    }
    where = {"chapter": chapter.title, "url": chapter.url}
    return {"id": rule.id, "title": rule.title, **where, "inputs": inputs}


def _print_json(content: Mapping[str, Any] | list[Any]) -> None:
    click.echo(json.dumps(content, indent=2))


def _print_columns(rows: Iterable[tuple[str, str]]) -> None:
    rows = [row for row in rows if row[1]]
    width = max((len(name) for name, _ in rows), default=0)
    if rows:
        click.echo("".join(f"\n  {name:<{width}}  {text}" for name, text in rows))
