"""A model's files on the Hugging Face Hub. The Hub is asked only for what its cache lacks."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self


class Refusal(Exception):
    """Why a model cannot be used, in whole sentences."""


@dataclass(frozen=True)
class Repository:
    name: str
    revision: str | None = None

    def at(self, revision: str) -> Self:
        return replace(self, revision=revision)

    def latest(self, *, prefer_cached: bool = False) -> Self:
        """At the commit of its main branch: the Hub's, or the cached one if the Hub is away."""
        from huggingface_hub import errors, resolve_revision

        try:
            if prefer_cached:
                with suppress(errors.RevisionResolutionError):
                    return self.at(resolve_revision(self.name, local_files_only=True).resolved)
            return self.at(resolve_revision(self.name).resolved)
        except errors.HFValidationError:
            raise Refusal("That is no name of a Hugging Face model, which is owner/name.") from None
        except errors.HfHubHTTPError as error:
            raise Refusal(
                f"The Hub has no such model, or refuses it (status {error.response.status_code}). "
                "A private or gated one needs HF_TOKEN on the server."
            ) from None
        except errors.RevisionResolutionError:
            raise Refusal(
                "The server cannot reach the Hub, and has no copy in its cache."
            ) from None

    def file(self, name: str) -> Path:
        from huggingface_hub import errors, hf_hub_download

        try:
            return Path(hf_hub_download(self.name, name, revision=self.revision))
        except (errors.EntryNotFoundError, errors.HfHubHTTPError):
            if self._listing is not None and name not in self._listing:
                raise Refusal(f"It has no {name}.") from None
            raise Refusal(
                f"The server could not get its {name} from the Hub, and has no copy in its cache."
            ) from None

    def has(self, name: str) -> bool:
        if self._listing is not None:
            return name in self._listing
        with suppress(Refusal):
            return self.file(name).exists()
        return False

    def settings(self, name: str) -> Any:
        """The content of a JSON file, or an empty dictionary if there is no such file."""
        return json.loads(self.file(name).read_bytes()) if self.has(name) else {}

    @cached_property
    def _listing(self) -> set[str] | None:
        """The names of its files; None if the Hub does not tell."""
        from huggingface_hub import model_info

        with suppress(Exception):  # Its client has no one base class for a failed call.
            return {
                each.rfilename for each in model_info(self.name, revision=self.revision).siblings
            }
        return None
