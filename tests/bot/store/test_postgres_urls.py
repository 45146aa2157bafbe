import pytest

from bot.errors import CannotStart

read_url = pytest.importorskip("bot.store.postgres", exc_type=ModuleNotFoundError).read_url  # it needs psycopg


@pytest.mark.parametrize(
    ("url", "parameters"),
    [
        ("postgresql://", {}),
        ("postgres://u@h:1/d", {"user": "u", "host": "h", "port": "1", "dbname": "d"}),
        ("postgresql://a:1,[::1]:2/d", {"host": "a,::1", "port": "1,2", "dbname": "d"}),
        ("postgresql://%2Frun%2Fpostgresql/d", {"host": "/run/postgresql", "dbname": "d"}),
        ("postgresql:///d?host=/run/postgresql", {"host": "/run/postgresql", "dbname": "d"}),
        ("postgresql://h?options=-c%20a%3Db&password=a+b", {"host": "h", "options": "-c a=b", "password": "a+b"}),
        ("postgresql://h:1/d?user=a@b.org", {"host": "h", "port": "1", "dbname": "d", "user": "a@b.org"}),
        ("postgresql://u:p@h/d@e", {"user": "u", "password": "p", "host": "h", "dbname": "d@e"}),
        ("postgresql://h?ssl=true", {"host": "h", "sslmode": "require"}),
        # As SQLAlchemy and asyncpg read them.
        ("postgresql+asyncpg://h?ssl=require&prepared_statement_cache_size=0", {"host": "h", "sslmode": "require"}),
        ("postgresql://h?ssl=verify_full&direct_tls=true", {"host": "h", "sslmode": "verify-full"}),
        ("postgresql://?host=a:1&host=b:2&database=d", {"host": "a,b", "port": "1,2", "dbname": "d"}),
        ("postgresql://u@server:p@h", {"user": "u@server", "password": "p", "host": "h"}),
    ],
)
def test_urls(url, parameters):
    assert read_url(url) == parameters


@pytest.mark.parametrize("password", ["a/b", "a?b=c", "a#b", "100%", "a%zz", "a:b", "a b", "[a]", "a@b", "密码", "1/2"])
def test_a_password_need_not_be_escaped(password):
    assert read_url(f"postgresql://u:{password}@h/d") == {"user": "u", "password": password, "host": "h", "dbname": "d"}


def test_an_escaped_password():
    assert read_url("postgresql://u:%40%2F%2541@h")["password"] == "@/%41"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://u:hunter2@h/d?pgbouncer=true", 'query parameter: "pgbouncer"'),
        ("postgresql://u:hunter2@[::1/d", "IPv6"),
        ("postgresql://u:hunter2/d", "port is not a number"),
        ("postgresql://u:hunter2%00@h", "forbidden value"),
        ("postgresql://u:hunter2%ff@h", "utf-8"),
        ("postgresql://h?password=hunter2%", "percent-encoded"),
        ("postgresql://h?password=hunter2 x", "spaces"),
        ("postgresql://h?password=x&hunter2", "separator"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause):
    with pytest.raises(CannotStart, match=cause) as error:
        read_url(url)
    assert "hunter2" not in str(error.value)
