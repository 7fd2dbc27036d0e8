from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Something that users store."""

    # Most commands use only a few sorts of record, and building the others would slow their start.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
