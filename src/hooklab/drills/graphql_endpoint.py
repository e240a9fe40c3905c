"""The one endpoint of a GraphQL drill. graphql-core parses, validates and runs each query."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from hooklab.practice.faults import Refusal
from hooklab_harness.messages import Reply, Request, json_reply

if TYPE_CHECKING:
    from hooklab.drills.api import DrillApi
    from hooklab.drills.drill import Drill


def schema(drill: Drill) -> str:
    """The drill's schema, in GraphQL's own language."""
    kind = drill.noun.title()
    sent = [f"{name}: String!" for name in drill.subject.fields]
    key = [f"{drill.repeats.field}: String"] if drill.repeats.field else []
    types = {
        "type Query": [
            f"{drill.plural}(first: Int, after: String): {kind}Connection",
            f"{drill.noun}(id: ID!): {kind}",
        ],
        "type Mutation": [f"create{kind}(input: {kind}Input!): {kind}"],
        f"type {kind}": [f"{drill.id_field}: ID!", *sent, "status: String!", "created_at: String!"],
        f"input {kind}Input": sent + key,
        f"type {kind}Connection": [f"nodes: [{kind}!]!", "pageInfo: PageInfo!"],
        "type PageInfo": ["hasNextPage: Boolean!", "endCursor: String"],
    }
    return "\n".join(f"{name} {{ {', '.join(fields)} }}" for name, fields in types.items())


def respond(api: DrillApi, request: Request) -> Reply:
    from graphql import graphql_sync  # most drills never need it

    drill, body = api.drill, api.drill.body.fields_in(request)
    query, variables = body.get("query"), body.get("variables") or {}
    if not (isinstance(query, str) and isinstance(variables, dict)):
        raise Refusal(400, 'The body must have a string "query", and may have an object "variables".')

    def page(info: Any, **arguments: Any) -> Any:
        given = {name: value for name, value in arguments.items() if value is not None}
        return drill.pagination.serve(api, request.url, given)[0]

    resolvers = {
        drill.plural: page,
        drill.noun: lambda info, id: api.find(id),
        f"create{drill.noun.title()}": lambda info, input: api.create(request, input),
    }
    operation = body.get("operationName")
    result = graphql_sync(_built(schema(drill)), query, resolvers, variable_values=variables, operation_name=operation)
    errors = []
    for error in result.errors or []:
        refusal = error.original_error if isinstance(error.original_error, Refusal) else Refusal(400, error.message)
        errors += api.refuse(refusal).json["errors"]
    return json_reply({name: part for name, part in (("data", result.data), ("errors", errors)) if part})


@cache
def _built(text: str) -> Any:
    from graphql import build_schema

    return build_schema(text)
