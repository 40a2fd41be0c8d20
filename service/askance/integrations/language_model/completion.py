"""The parts of a chat completion, and of a refusal, that are read."""

from typing import Annotated, Any

import httpx
from pydantic import BaseModel, Field


class Token(BaseModel):
    token: str = ""
    logprob: float | None = None
    utf8: list[Annotated[int, Field(ge=0, le=255)]] | None = Field(None, alias="bytes")
    """A token may hold part of a character, which `token` cannot spell."""

    @property
    def spelling(self) -> bytes:
        return self.token.encode() if self.utf8 is None else bytes(self.utf8)


class LogProbabilities(BaseModel):
    content: list[Token] | None = None


class Part(BaseModel):
    text: str = ""


class Message(BaseModel):
    content: str | list[Part] | None = None
    refusal: str | None = None


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None
    logprobs: LogProbabilities | None = None

    @property
    def text(self) -> str:
        content = self.message.content or ""
        return content if isinstance(content, str) else "".join(part.text for part in content)

    @property
    def tokens(self) -> list[Token]:
        return (self.logprobs.content or []) if self.logprobs else []


class Completion(BaseModel):
    choices: Annotated[list[Choice], Field(min_length=1)]


def error_of(reply: httpx.Response) -> dict[str, Any]:
    """OpenAI's `error` object. Of a reply that has none, the whole text is the `message`."""
    try:
        error = reply.json()["error"]
        return {**error, "message": str(error["message"])}
    except (ValueError, TypeError, KeyError):
        return {"message": reply.text}
