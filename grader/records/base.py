from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Something that users store."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)
