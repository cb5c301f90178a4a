"""Settings, from the environment or `.env`. Nothing is read at import."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import UserError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TRAILBOSS_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(
        default_factory=lambda: user_data_path("trailboss", appauthor=False) / "trailboss.db"
    )
    games: Path | None = None
    keep_days: int = Field(90, ge=1)
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    privacy_url: str | None = Field(None, max_length=500)

    @field_validator("database", "games")
    @classmethod
    def _expanded(cls, path: Path | None) -> Path | None:
        try:
            return path and path.expanduser()
        except RuntimeError:
            raise ValueError("its ~ names no home folder") from None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, text: object) -> object:
        return re.findall(r"[^\s,;\[\]]+", text) or None if isinstance(text, str) else text

    @field_validator("shard_ids")
    @classmethod
    def _distinct(cls, shards: tuple[int, ...] | None) -> tuple[int, ...] | None:
        return shards and tuple(sorted(set(shards)))

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper(cls, text: str) -> str:
        return text.strip().upper()

    @field_validator("privacy_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[^\s<>]+", url):
            raise ValueError("it must be a web address, such as https://example.com/privacy")
        return url

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids or ()):
            raise ValueError("each of TRAILBOSS_SHARD_IDS must be below TRAILBOSS_SHARD_COUNT")
        return self

    def bot_token(self) -> str:
        token = self.token.get_secret_value().strip() if self.token else ""
        if not token:
            raise UserError(
                "There is no token: set DISCORD_TOKEN in the environment or in .env, "
                "or try `trailboss practice`, which needs none."
            )
        if not re.fullmatch(r"[!-~]+", token):
            raise UserError("DISCORD_TOKEN has a space or an odd character in it: paste it again.")
        return token


def load_settings() -> Settings:
    try:
        return Settings()  # type: ignore[call-arg]
    except ValidationError as error:
        # Report only the setting's name and the reason: pydantic's own text would quote the token.
        first = error.errors()[0]
        name = f"TRAILBOSS_{str(first['loc'][0]).upper()}" if first["loc"] else "A setting"
        reason = first["msg"].removeprefix("Value error, ")
        raise UserError(f"{name} is wrong: {reason[0].lower()}{reason[1:]}.") from None
    except UnicodeDecodeError:
        raise UserError("The .env file is not UTF-8 text: save it again as UTF-8.") from None
    except OSError as error:
        raise UserError(f"The .env file can't be read ({error.strerror}).") from None
