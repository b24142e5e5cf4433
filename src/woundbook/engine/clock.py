"""Game time, which is counted in rounds."""

import re

from msgspec import Struct

from woundbook.errors import Invalid, unknown

MAX_DAYS = 3650
UNITS = {
    "round": ("r", "rd", "rounds", "turn", "turns"),
    "second": ("s", "sec", "secs", "seconds"),
    "minute": ("m", "min", "mins", "minutes"),
    "hour": ("h", "hr", "hrs", "hours"),
    "day": ("d", "days"),
    "week": ("w", "weeks"),
}
UNIT_OF = {word: unit for unit, words in UNITS.items() for word in (unit, *words)}


class Time(Struct, frozen=True):
    """A game's units of time, each as a number of rounds."""

    seconds_a_round: int

    @property
    def minute(self) -> int:
        return 60 // self.seconds_a_round

    @property
    def hour(self) -> int:
        return 60 * self.minute

    @property
    def day(self) -> int:
        return 24 * self.hour

    def read(self, text: str) -> int:
        """The rounds in `3r` or `1.5 hours`, with a part of one counted whole."""
        match = re.fullmatch(r"([0-9]{1,12}(?:\.[0-9]{1,3})?) ?([a-z]+)", text.casefold())
        if not match:
            raise Invalid(f"{text[:40]!r} is not a length of time, such as 3 rounds or 5min")
        if match[2] not in UNIT_OF:
            raise unknown("unit of time", match[2], [f"{unit}s" for unit in UNITS])
        seconds = dict(zip(UNITS, (self.seconds_a_round, 1, 60, 3600, 86400, 604800), strict=True))
        thousandths = round(float(match[1]) * 1000) * seconds[UNIT_OF[match[2]]]
        rounds = -(-thousandths // (1000 * self.seconds_a_round))
        if rounds > MAX_DAYS * self.day:
            raise Invalid(f"{text} is too long: the limit is {MAX_DAYS:,} days")
        return rounds

    def span(self, rounds: int) -> str:
        """A length of time in words, to its two largest units."""
        parts = []
        sizes = {"day": self.day, "hour": self.hour, "minute": self.minute, "round": 1}
        for unit, size in sizes.items():
            number, rounds = divmod(rounds, size)
            if number:
                parts.append(counted(number, unit))
        return " ".join(parts[:2]) or "0 rounds"

    def date(self, clock: int) -> str:
        day, rounds = divmod(clock, self.day)
        hour, minute = divmod(rounds // self.minute, 60)
        return f"day {day + 1}, {hour:02}:{minute:02}"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
