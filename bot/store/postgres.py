"""Connecting to PostgreSQL. libpq reads the URL, so whatever psql takes works here."""

import os
import re
from urllib.parse import quote, unquote_to_bytes

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import URL, Engine, create_engine

from bot.errors import CannotStart

CONNECTIONS = 6  # and one more, for Database.read

# Parameters in the URL override these. The keepalives detect a vanished server within a minute.
_DEFAULTS = {
    "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or "5",
    "client_encoding": "utf8",
    "keepalives_idle": "30",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
}
_CREDENTIALS = re.compile(
    r"""(?P<user>[^:/]*)
        (?: : (?P<password>
            [^@]*            # anything up to the first @
            (?:@[^@/?]*)*    # and any further @ that comes before the path or the query
        ))?
        @""",
    re.VERBOSE,
)
_QUERY = re.compile(r"/.*\?\w+=")  # a path and then a parameter, as in /name?user=
# libpq ends its message by quoting what it could not read, which may be the password. A parameter's name may stay.
_QUOTATION = re.compile(r'(?<!invalid URI query parameter)(:| in) ".*', re.DOTALL)
_HOST_AND_PORT = re.compile(r"host=(?P<host>[\w.-]+):(?P<port>\d+)")  # SQLAlchemy repeats this for several servers
_SSL_MODES = {"true": "require", "verify_ca": "verify-ca", "verify_full": "verify-full"}
_ASYNCPG_ONLY = {"prepared_statement_cache_size", "timeout", "command_timeout", "direct_tls"}


def engine_for(url: str) -> Engine:
    parameters = _DEFAULTS | read_url(url)
    # This URL serves only to name the database in messages. The connection is made from the parameters.
    label = URL.create(
        "postgresql+psycopg",
        username=parameters.get("user"),
        host=parameters.get("host"),
        port=int(parameters["port"]) if parameters.get("port", "").isdigit() else None,
        database=parameters.get("dbname"),
    )
    conninfo = make_conninfo("", **parameters)

    def connect() -> psycopg.Connection:
        # Nothing is prepared, because a pooler may give each transaction a session that has not seen the statement.
        return psycopg.connect(conninfo, prepare_threshold=None)

    return create_engine(label, pool_size=CONNECTIONS + 1, creator=connect)


def read_url(url: str) -> dict[str, str]:
    """The URL as libpq's parameters. The URL may also use the spellings of SQLAlchemy and asyncpg."""
    _scheme, _, address = url.partition("://")
    place, _, query = _escape_credentials(address).partition("?")
    try:
        parsed = conninfo_to_dict(f"postgresql://{place}?{_in_libpq_words(query)}")
    except (psycopg.ProgrammingError, UnicodeError) as error:
        raise _bad_url(_QUOTATION.sub("", str(error).strip())) from None
    parameters = {name: str(value) for name, value in parsed.items()}
    if not re.fullmatch(r"[0-9, ]*", parameters.get("port", "")):
        raise _bad_url("the port is not a number")
    return parameters


def _escape_credentials(address: str) -> str:
    """Percent-encodes the user and password, since people leave characters such as / @ and % unescaped."""
    found = _CREDENTIALS.match(address)
    if not found or _QUERY.search(found[0]):  # as in host:5432/name?user=ann@example.org
        return address
    user, password = (quote(unquote_to_bytes(part), safe="") for part in found.groups(""))
    return f"{user}:{password}@{address[found.end() :]}"


def _in_libpq_words(query: str) -> str:
    """The query, with the parameters of SQLAlchemy and asyncpg translated or left out."""
    kept, hosts, ports = [], [], []
    for pair in filter(None, query.split("&")):
        name, _, value = pair.partition("=")
        if server := _HOST_AND_PORT.fullmatch(pair):
            hosts.append(server["host"])
            ports.append(server["port"])
        elif name in ("ssl", "sslmode"):
            kept.append(f"sslmode={_SSL_MODES.get(value, value)}")
        elif name == "database":
            kept.append(f"dbname={value}")
        elif name not in _ASYNCPG_ONLY:
            kept.append(pair)
    if hosts:
        kept += [f"host={','.join(hosts)}", f"port={','.join(ports)}"]
    return "&".join(kept)


def _bad_url(cause: str) -> CannotStart:
    return CannotStart(
        f"Bad setting. DATABASE_URL: {cause}.\nWrite it as for psql: postgresql://user:password@host/name"
    )
