"""Numbers and names, as people type them and as the book prints them."""

import re
import unicodedata
from fractions import Fraction

_DASHES = str.maketrans(dict.fromkeys("−–—\N{FIGURE DASH}\N{HYPHEN}", "-"))
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d)")
_SPAN = re.compile(r"(\d+(?:\.\d+)?) ?(h|m|s)(?:ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)? ?")
_UNIT_SECONDS = {"h": 3600, "m": 60, "s": 1}


def tidy(text: str) -> str:
    """Typed text with plain digits, plain minus signs and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())


def slug(text: str, joiner: str = "-") -> str:
    """A name reduced to lower-case words, so that “Det-Tape” and “det tape” are equal."""
    return joiner.join(re.findall(r"[^\W_]+", text.casefold()))


def parse_seconds(text: str) -> float | str:
    """The seconds in “7:00” or “3 min 30 s”. Any other text is returned as it came."""
    if match := _CLOCK.fullmatch(text):
        hours, minutes, seconds = (int(part or 0) for part in match.groups())
        return hours * 3600 + minutes * 60 + seconds
    if not _SPAN.sub("", text.lower()):
        spans = _SPAN.findall(text.lower())
        return sum(float(amount) * _UNIT_SECONDS[unit] for amount, unit in spans)
    return text


def clock(seconds: int) -> str:
    """Seconds as a timer shows them: 420 is “7:00”."""
    return f"{seconds // 60}:{seconds % 60:02}"


def signed(number: int) -> str:
    """A modifier with its sign: “+2” or “−3”."""
    return f"{number:+}".replace("-", "−")


def figure(number: float | Fraction) -> str:
    """A number for a sentence, to two decimals at most."""
    return f"{float(number):,.2f}".rstrip("0").rstrip(".").replace("-", "−")


def percent(chance: float | Fraction) -> str:
    """A chance to one decimal, which never rounds to impossible or to certain."""
    text = f"{float(chance) * 100:.1f}".removesuffix(".0")
    if text == "0" and chance > 0:
        return "<0.1%"
    if text == "100" and chance < 1:
        return ">99.9%"
    return f"{text}%"


def plural(count: float, noun: str, nouns: str | None = None) -> str:
    """A count with its noun: “1 stick”, “25 sticks”."""
    return f"{figure(count)} {noun if count == 1 else nouns or noun + 's'}"


def capitalised(text: str) -> str:
    """The text with a capital first letter, and the rest (BAD, HP) left alone."""
    return text[:1].upper() + text[1:]
