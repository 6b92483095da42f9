"""The API's description, and a page that shows it with no script."""

from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

from fastapi import FastAPI

from storyline.results.base import Result


def describe_results(app: FastAPI) -> None:
    """Results name some of their JSON keys in metadata, which FastAPI does not read."""
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        if app.openapi_schema is None:
            from storyline.results.edits import Edit
            from storyline.results.graph import Pattern

            schemas = generate()["components"]["schemas"]
            for kind in (*Result.__subclasses__(), Edit, Pattern):
                if is_dataclass(kind) and (schema := schemas.get(kind.__name__)):
                    _rename(schema, {f.name: f.metadata.get("key", f.name) for f in fields(kind)})
        return generate()

    app.openapi = openapi  # type: ignore[method-assign]


def _rename(schema: dict[str, Any], keys: dict[str, str | None]) -> None:
    properties = schema["properties"].items()
    schema["properties"] = {keys[name]: value for name, value in properties if keys[name]}
    schema["required"] = [keys[name] for name in schema.get("required", []) if keys[name]]


def page(description: dict[str, Any]) -> str:
    from jinja2 import Environment, FileSystemLoader

    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    return Environment(loader=loader, autoescape=True).get_template("api.html").render(description)
