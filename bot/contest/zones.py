"""Time zones as people name them."""

import re
import unicodedata
from datetime import timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import BadRequest
from bot.grammar.tokens import quoted
from bot.i18n import _

# People write EST all the year round, so an abbreviation stands for a place, with its daylight saving.
_NICKNAMES = {
    "UTC": "utc gmt z",
    "America/New_York": "est edt et eastern washington 纽约 紐約 美东 美東",
    "America/Chicago": "cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific 洛杉矶 洛杉磯 美西",
    "Europe/London": "bst uk 伦敦 倫敦 英国 英國",
    "Europe/Berlin": "cet cest 柏林",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "india delhi mumbai",
    "Asia/Shanghai": "china beijing 北京 上海 中国 中國",
    "Asia/Taipei": "taiwan 台北 臺北 台湾 台灣 臺灣",
    "Asia/Hong_Kong": "hkt 香港",
    "Asia/Singapore": "sgt 新加坡",
    "Asia/Tokyo": "jst japan 东京 東京 日本",
    "Asia/Seoul": "kst korea",
    "Australia/Sydney": "aest aedt 悉尼 雪梨",
}
# The tz database names only one city in each zone. These are the others that people are most likely to type.
_CITIES = {
    "America/New_York": "atlanta boston miami nyc philadelphia washington_dc",
    "America/Toronto": "montreal ottawa",
    "America/Chicago": "austin dallas houston",
    "America/Los_Angeles": "las_vegas san_diego san_francisco seattle 旧金山 舊金山",
    "America/Sao_Paulo": "brasilia rio_de_janeiro",
    "Europe/London": "edinburgh manchester",
    "Europe/Berlin": "cologne frankfurt hamburg munchen munich",
    "Europe/Madrid": "barcelona",
    "Europe/Rome": "milan",
    "Europe/Zurich": "bern geneva",
    "Europe/Istanbul": "ankara",
    "Africa/Johannesburg": "cape_town",
    "Asia/Dubai": "abu_dhabi",
    "Asia/Karachi": "islamabad",
    "Asia/Kolkata": "bangalore bengaluru chennai hyderabad new_delhi",
    "Asia/Ho_Chi_Minh": "hanoi",
    "Asia/Shanghai": "guangzhou shenzhen 广州 廣州 深圳",
    "Asia/Tokyo": "osaka",
    "Pacific/Auckland": "wellington",
}
_AMBIGUOUS = {"cst": ("America/Chicago", "Asia/Shanghai"), "ist": ("Asia/Kolkata", "Europe/Dublin")}
# As in utc+8, gmt-03:30 or utc-0330.
_OFFSET = re.compile(r"(?:utc|gmt)(?P<sign>[-+])(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?")


def read_zone(text: str) -> str:
    """The name under which a zone is stored: `Europe/Berlin`, or `UTC+08:00` for a fixed offset."""
    name = "_".join(_without_accents(text).lower().split()) or "utc"
    if offset := _OFFSET.fullmatch(name):
        return f"UTC{offset['sign']}{int(offset['hours']):02}:{offset['minutes'] or '00'}"
    if name in _AMBIGUOUS:
        cause = _("{name} can mean more than one time zone. Name a city, such as {0} or {1}.")
        raise BadRequest(cause.format(*_AMBIGUOUS[name], name=name.upper()))
    if name in _zones():
        return _zones()[name]
    cause = _(
        "I don't know the time zone {text}. Write a name like {example} or an offset like UTC+8, "
        "or try a large city that has the same time. A role begins with @."
    )
    nearest = get_close_matches(name, _zones(), cutoff=0.8)
    example = _zones()[nearest[0]] if nearest else "Europe/Berlin"
    raise BadRequest(cause.format(text=quoted(text.strip()), example=example))


def zone_named(zone: str) -> tzinfo:
    """The zone with this stored name."""
    if offset := _OFFSET.fullmatch(zone.lower()):
        ahead = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"]))
        return timezone(ahead if offset["sign"] == "+" else -ahead)
    return ZoneInfo(zone)


def _without_accents(text: str) -> str:
    letters_and_accents = unicodedata.normalize("NFKD", text)
    return "".join(char for char in letters_and_accents if not unicodedata.combining(char))


@cache
def _zones() -> dict[str, str]:
    """Each zone by its full name, by its city and by its nicknames."""
    # The zones under Etc have their signs reversed: Etc/GMT+8 is eight hours behind UTC.
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    zones = {}
    for zone in places:
        zones[zone.lower()] = zone
        zones[zone.lower().replace("/", "_")] = zone
    for zone in reversed(places):  # if two zones have the same city, the first in the alphabet wins
        city = zone.rpartition("/")[2]
        zones[city.lower()] = zone
    for zone, names in (*_CITIES.items(), *_NICKNAMES.items()):
        zones |= dict.fromkeys(names.split(), zone)
    return zones
