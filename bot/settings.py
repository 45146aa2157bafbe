"""Settings, from the environment or `.env`. `.env.example` explains each."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import CannotStart


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    database_url: str = Field("sqlite:///knightqueen.db", repr=False)
    dev_guild_id: PositiveInt | None = None
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode] = None
    shard_count: PositiveInt | None = None
    workers: Annotated[int, Field(ge=1, le=60)] | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    health_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    https_proxy: str = Field("", repr=False)
    no_proxy: str = ""

    @model_validator(mode="before")
    @classmethod
    def _trim(cls, values: dict[str, Any]) -> dict[str, Any]:
        trimmed = {key: _unquoted(value) if isinstance(value, str) else value for key, value in values.items()}
        return {key: value for key, value in trimmed.items() if value != ""}

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare(cls, value: object) -> object:
        """Removes a leading `Bot `, which people copy from the Authorization header in Discord's documentation."""
        return _unquoted(re.sub(r"(?i)^bot\s", "", value)) if isinstance(value, str) else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return list(dict.fromkeys(value.replace(",", " ").split())) if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper(cls, value: str) -> str:
        return value.upper()

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is None:
            return self
        if not self.shard_ids or not self.shard_count or max(self.shard_ids) >= self.shard_count:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be below it")
        return self


def load_settings(env_file: Path = Path(".env")) -> Settings:
    try:
        return Settings(_env_file=env_file)
    except ValidationError as error:
        # The message never quotes the value, which may be a secret that was pasted on the wrong line.
        problem = error.errors()[0]
        setting = f"{problem['loc'][0]}: ".upper() if problem["loc"] else ""
        cause = problem["msg"].removeprefix("Value error, ")
        raise CannotStart(
            f"Bad setting. {setting}{cause}.\nFix it in .env; .env.example explains each setting."
        ) from None
    except UnicodeDecodeError:
        raise CannotStart(f"{env_file} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise CannotStart(f"Cannot read {env_file}: {error.strerror}.") from None


def _unquoted(text: str) -> str:
    """Removes surrounding quotes, which `docker run --env-file` and hosting dashboards leave in the value."""
    return re.sub(r"""(?s)^(["'])(.*)\1$""", r"\2", text.strip()).strip()
