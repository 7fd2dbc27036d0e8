"""The JSON Schema of an assignment file or a bank, with which an editor completes and checks it."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from exercises.exercise import Exercise
from exercises.registry import Registry
from workings.authoring.showing import options_of
from workings.course.assignment import AssignmentFile
from workings.course.entries import PoolEntry, QuestionEntry, WrittenEntry


class _AsTyped(GenerateJsonSchema):
    """Where text is expected, an editor's YAML may well see a number or a truth value."""

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().str_schema(schema)
        return found if "pattern" in found else found | {"type": ["string", "number", "boolean"]}

    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        """A lone item needs no brackets, and a lone prompt no `prompt:`."""
        found = super().function_before_schema(schema)
        return {"anyOf": [found, found.get("items", {"type": "string"})]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _to(name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{name}"}


def schema() -> dict[str, Any]:
    """The JSON Schema of assignment files and banks."""
    models = (AssignmentFile, QuestionEntry, WrittenEntry, PoolEntry)
    _, made = models_json_schema([(model, "validation") for model in models], schema_generator=_AsTyped)
    parts, exercises = made["$defs"], list(Registry())
    # Any other name may be that of an instructor's own exercise.
    names = [{"const": each.name, "description": each.summary} for each in exercises]
    parts["Exercise"] = {"anyOf": [*names, {"type": "string"}]}
    parts["QuestionEntry"]["properties"]["exercise"] = _to("Exercise")
    parts["QuestionEntry"]["allOf"] = [
        {
            "if": {"properties": {"exercise": {"const": each.name}}, "required": ["exercise"]},
            "then": {"properties": {"with": {"properties": _described(each)}}},
        }
        for each in exercises
    ]
    questions = [_to(name) for name in ("Exercise", "QuestionEntry", "WrittenEntry")]
    parts["Bank"] = {"type": "array", "items": {"anyOf": questions}}
    parts["PoolEntry"]["properties"]["from"]["anyOf"] = [{"type": "string"}, _to("Bank")]
    parts["AssignmentFile"]["properties"]["questions"]["items"] = {"anyOf": [*questions, _to("PoolEntry")]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A Workings assignment or bank",
        "anyOf": [_to("AssignmentFile"), _to("Bank")],
        "$defs": parts,
    }


def _described(exercise: Exercise) -> dict[str, Any]:
    return {name: {"description": option["help"]} for name, option in options_of(exercise).items()}
