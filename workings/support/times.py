"""Times and periods as people write them. Whatever could be read in two ways is refused."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from grader.errors import suggest
from workings.support.printable import counted

SECONDS = {"week": 7 * 86_400, "day": 86_400, "hour": 3600, "minute": 60}

_DAYS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_CLOCKS = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p", "%I %p")
_FILLER = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bat\b|[,/-]")
_PERIOD = re.compile(r"(\d{1,4}) ?(week|w|day|d|hour|h|minute|min)s?,? ?")


def read_zone(name: str) -> ZoneInfo:
    """Abbreviations are refused: they do not follow summer time, and several are shared."""
    zones = {zone.lower(): zone for zone in available_timezones() if "/" in zone or zone == "UTC"}
    if name.lower() not in zones:
        close = suggest(name, zones.values()) if "/" in name else "Name one such as Europe/London, or UTC."
        raise ValueError(f"there is no time zone {name!r}. {close}")
    return ZoneInfo(zones[name.lower()])


def read_time(text: str, zone: ZoneInfo) -> datetime:
    """On the clocks of `zone`, unless it has an offset of its own.

    >>> str(read_time("Monday, 3 March 2031, 5:05 PM", ZoneInfo("UTC")))
    '2031-03-03 17:05:00+00:00'
    """
    found = None
    with suppress(ValueError):
        found = datetime.fromisoformat(text.strip()) if ":" in text else None
    plain = " ".join(re.sub(r"(?<=\d)([ap]m)", r" \1", _FILLER.sub(" ", text.strip().lower())).split())
    for form in () if found else (f"{day} {clock}" for day in _DAYS for clock in _CLOCKS):
        with suppress(ValueError):
            found = datetime.strptime(plain, form)
    if found is None or not 2000 <= found.year < 3000:
        raise ValueError(f"{text!r} is not a date and a time of day, such as 2031-03-03 17:00")
    return found.astimezone(zone) if found.tzinfo else found.replace(tzinfo=zone)


def read_period(text: str) -> timedelta | None:
    """
    >>> str(read_period("1 day 2 hours")), read_period("2")
    ('1 day, 2:00:00', None)
    """
    text = " ".join(text.lower().split())
    if not text or _PERIOD.sub("", text):
        return None
    units = {name[0]: seconds for name, seconds in SECONDS.items()}
    return timedelta(seconds=sum(int(number) * units[unit[0]] for number, unit in _PERIOD.findall(text)))


def time_text(time: datetime) -> str:
    return f"{time.day} {time:%B %Y, %H:%M %Z}"


def period_text(seconds: int) -> str:
    """
    >>> period_text(86_400 + 120)
    '1 day 2 minutes'
    """
    days, rest = divmod(seconds, SECONDS["day"])
    counts = {"day": days, "hour": rest // 3600, "minute": rest % 3600 // 60}
    return " ".join(counted(count, unit) for unit, count in counts.items() if count)
