"""The error that every kind of bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """Something that a user gave cannot be used. The message says what and why."""

    def __init__(self, message: str, name: str | None = None) -> None:
        super().__init__(message)
        self.name = name
        """The input at fault, where there is one."""


def quoted(value: object) -> str:
    """A user's value as it appears in a message, cut short if it is long."""
    if isinstance(value, int) and value.bit_length() > 4 * _LONGEST_QUOTE:
        return "a number that large"
    text = str(value).encode(errors="replace").decode()  # JSON can hold lone surrogates.
    return f"“{text[:_LONGEST_QUOTE]}…”" if len(text) > _LONGEST_QUOTE else f"“{text}”"


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones, with the nearest of them."""
    nearest = get_close_matches(name[: 2 * _LONGEST_QUOTE].lower(), list(known), n=1, cutoff=0)
    hint = f" Did you mean “{nearest[0]}”?" if nearest else ""
    return InputError(f"There is no {kind} {quoted(name)}.{hint}", name)
