"""The documented routes as OpenAPI. All of it comes from the views: their docstrings, and what they take and give."""

import re
from collections.abc import Callable
from inspect import getdoc
from typing import Any, get_args, get_origin

from flask import current_app, request
from pydantic import TypeAdapter

import scanner
from webui.fields import Language, Model, models_of
from webui.files import Form
from webui.ignored import HEADER
from webui.replies import Report

_DOCUMENTED = re.compile(r"api\.[a-z]+|pages\.health|description")  # endpoints


def description() -> dict[str, Any]:
    """This description of the API."""
    paths, schemas = {}, {}

    def schema_of(kind: Any) -> dict[str, Any]:
        # In a list, so that the type itself is among the definitions too.
        schema = TypeAdapter(list[kind]).json_schema(ref_template="#/components/schemas/{model}")
        schemas.update(schema.get("$defs", {}))
        return schema["items"]

    for rule in current_app.url_map.iter_rules():
        if _DOCUMENTED.fullmatch(rule.endpoint):
            method = "post" if "POST" in (rule.methods or ()) else "get"
            paths[rule.rule] = {method: _operation(current_app.view_functions[rule.endpoint], method, schema_of)}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Binairo Scanner", "version": scanner.__version__},
        "servers": [{"url": request.script_root or "/"}],
        "paths": paths,
        "components": {"schemas": schemas},
    }


def _operation(view: Callable[..., Any], method: str, schema_of: Callable[[Any], Any]) -> dict[str, Any]:
    """A view gives a type of JSON, or a `Response` that is annotated with its media types."""
    models, gives = models_of(view) if "asked" in view.__annotations__ else (), view.__annotations__["return"]
    files: dict[str, Any] = {media_type: {} for media_type in getattr(gives, "__metadata__", ())}
    body = get_args(gives)[0] if get_origin(gives) is tuple else gives  # beside its status
    content = files or {"application/json": {"schema": schema_of(body)}}
    failure = {"application/json": {"schema": schema_of(Report)}}
    in_query: list[type[Model]] = [Language, *models] if method == "get" else [Language]
    operation: dict[str, Any] = {
        "operationId": view.__name__,
        "description": getdoc(view),
        "parameters": [
            {"name": name, "in": "query", "schema": schema}
            for model in in_query
            for name, schema in model.model_json_schema()["properties"].items()
        ],
        "responses": {
            "200": {"description": "OK", "content": content, "headers": {HEADER: {"schema": {"type": "string"}}}},
            "default": {"description": "Error", "content": failure},
        },
    }
    if method == "post":
        media_type = "multipart/form-data" if issubclass(models[0], Form) else "application/json"
        taken = {"schema": schema_of(view.__annotations__["asked"])}
        operation["requestBody"] = {"required": True, "content": {media_type: taken}}
    return operation
