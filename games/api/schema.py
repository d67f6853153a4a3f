"""The OpenAPI document, drawn from the routes and the structs that they use."""

from functools import cache
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.api.routing import KEY_LIMIT, ROUTES, Route
from games.api.shapes import Error, MoveExtras
from games.rulesets.registry import RULESETS
from games.table import codec

REFERENCE = "#/components/schemas/{name}"
ERRORS = {
    400: "The input is malformed.",
    401: "The token is missing or unknown.",
    403: "You may not do that.",
    404: "There is no such table or code, or you have no place there.",
    409: "The move is illegal or stale.",
    413: "The body is too large.",
    429: "Too many calls: see Retry-After.",
}


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_document(), "application/json")


@cache
def _document() -> bytes:
    moves = [codec.move_type(ruleset) for ruleset in RULESETS.values()]
    named = [shape for route in ROUTES for shape in (route.takes, route.gives)]
    types = [Error, MoveExtras, *moves, *(shape for shape in named if shape not in (None, "move"))]
    references, components = msgspec.json.schema_components(types, ref_template=REFERENCE)
    schemas: dict[Any, Any] = dict(zip(types, references, strict=True))
    options = [option for move in moves for option in schemas[move]["anyOf"]]
    extras = components.pop("MoveExtras")["properties"]
    for option in options:
        components[option["$ref"].rpartition("/")[2]]["properties"] |= extras
    schemas["move"] = {"anyOf": options}
    paths: dict[str, dict[str, Any]] = {}
    for route in ROUTES:
        paths.setdefault(f"/api/{route.path}", {})[route.method.lower()] = _operation(
            route, schemas
        )
    return msgspec.json.encode(
        {
            "openapi": "3.1.0",
            "info": {"title": "Rent Party", "version": "1"},
            "paths": paths,
            "security": [{"token": []}],
            "components": {
                "schemas": components,
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        }
    )


def _operation(route: Route, schemas: dict[Any, Any]) -> dict[str, Any]:
    def content(shape: Any) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": schemas[shape]}}}

    number = {"type": "integer", "minimum": 0, "maximum": 999_999_999}
    parameters: list[dict[str, Any]] = [
        {"name": name, "in": "query", "schema": number} for name in route.query
    ]
    if "{id}" in route.path:
        uuid = {"type": "string", "format": "uuid"}
        parameters.append({"name": "id", "in": "path", "required": True, "schema": uuid})
    if route.method != "GET":
        key = {"type": "string", "minLength": 1, "maxLength": KEY_LIMIT}
        parameters.append({"name": "Idempotency-Key", "in": "header", "schema": key})
    errors = {str(code): {"description": why, **content(Error)} for code, why in ERRORS.items()}
    return {
        "operationId": route.handler.__name__,
        "summary": route.handler.__doc__,
        "parameters": parameters,
        **({"requestBody": content(route.takes)} if route.takes else {}),
        "responses": {"200": {"description": "Done.", **content(route.gives)}, **errors},
    }
