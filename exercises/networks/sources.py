"""The `network` option: a built-in name, a BIF file, or variables and tables written in the assignment."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationInfo,
)

from exercises.networks.bif import node_name, read_bif
from exercises.values import Exact, Label, OneOrMore
from grader.errors import WorkingsError, suggest
from solutions.errors import Refused
from solutions.networks import Network, Variable
from solutions.probability import check_distribution

BUILT_IN = ("student", "student-random", "random")

NodeName: TypeAlias = Annotated[Label, AfterValidator(node_name)]


@dataclass(frozen=True, eq=False)
class Supplied:
    """An instructor's own network."""

    network: Network
    file: str = ""

    @cached_property
    def shallow(self) -> Network:
        """The variables with few enough ancestors to be worked out by hand."""
        dag = self.network.dag
        return self.network.with_ancestors(name for name in dag.nodes if len(dag.ancestors(name)) <= 5)


class _Written(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    name: NodeName
    states: Annotated[list[Label], Field(min_length=2, max_length=10)]
    parents: OneOrMore[Label] = []
    table: Annotated[list[OneOrMore[Exact]], Field(min_length=1, max_length=100)]


_WRITTEN: TypeAdapter[list[_Written]] = TypeAdapter(
    Annotated[list[_Written], Field(min_length=1, max_length=40)]
)


def _variable(written: _Written) -> Variable:
    is_one_row = all(len(row) == 1 for row in written.table)
    rows = [[row[0] for row in written.table]] if is_one_row else written.table
    return Variable(written.name, tuple(written.states), tuple(written.parents), tuple(map(tuple, rows)))


def _checked(network: Network) -> Network:
    if len(network.named) < len(network.variables):
        raise Refused("two variables have the same name")
    for variable in network.variables:
        name, width = variable.name, len(variable.states)
        for parent in variable.parents:
            check_name(network, parent)
        if len(set(variable.states)) < width or len(set(variable.parents)) < len(variable.parents):
            raise Refused(f"{name} lists a state or a parent twice")
        height = network.size(variable.parents)
        if len(variable.table) != height or any(len(row) != width for row in variable.table):
            raise Refused(f"the table of {name} must be {height} × {width} (rows × states)")
        for number, row in enumerate(variable.table, 1):
            check_distribution(row, f"the entries in row {number} of the table of {name}")
    _ = network.dag  # Refuses a cycle.
    return network


def check_name(network: Network, name: str) -> None:
    if name not in network.named:
        raise Refused(f"the network has no variable {name!r}. {suggest(name, network.named)}")


@lru_cache(maxsize=8)
def _loaded(path: Path, version: tuple[int, int]) -> Supplied:
    return Supplied(read_bif(path), path.name)


def _from_file(folder: Path, name: str) -> Supplied:
    path = folder / name
    try:
        if path.is_file():
            return _loaded(path.resolve(), (path.stat().st_mtime_ns, path.stat().st_size))
        beside = [str(Path(name).with_name(file.name)) for file in path.parent.glob("*.bif*")]
    except (OSError, WorkingsError) as error:
        raise ValueError(str(error)) from None
    if path.suffix or "/" in name:
        raise ValueError(f"there is no file {path}" + (f". {suggest(name, beside)}" if beside else ""))
    raise ValueError(
        f"{name!r} is neither a built-in network nor a file. {suggest(name, [*BUILT_IN, *beside])}"
    )


def _read(value: Any, info: ValidationInfo) -> str | Supplied:
    if isinstance(value, list):
        return Supplied(_checked(Network(tuple(map(_variable, _WRITTEN.validate_python(value))))))
    if not isinstance(value, str) or not Path(value).name:
        raise ValueError(f"it should be {', '.join(BUILT_IN)}, a BIF file's path or a list of variables")
    return value if value in BUILT_IN else _from_file((info.context or {}).get("folder", Path()), value)


NetworkOption: TypeAlias = Annotated[
    str | Supplied, PlainValidator(_read, json_schema_input_type=str | list[_Written])
]
