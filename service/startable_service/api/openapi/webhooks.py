"""The part of the document that describes what the service sends to an app."""

from startable_service.api.openapi.schemas import Json, Schemas
from startable_service.referee.webhooks.messages import WebhookMessage

_HEADERS = {
    "webhook-id": "The same on each retry of a message, and never used for another.",
    "webhook-timestamp": "When this attempt was made, in seconds since 1970.",
    "webhook-signature": "A `v1` signature for each of the app's secrets, with spaces between.",
}
_ANSWERS = {
    "2XX": "Delivered, if this comes within 15 s.",
    "410": "Nothing more is sent for this session.",
    "default": "It is sent again later, and no sooner than `Retry-After`.",
}
# Games share event names, so no tag tells their unions apart, and generators cannot do without one.
_EVENT = {
    "title": "WebhookEvent",
    "description": "What every event has. It also has the rest of its fields: to read them, decode "
    "it as an event of `session.game`, such as a `StellaEvent`.",
    "type": "object",
    "properties": {
        "version": {"type": "integer", "description": "The version that the event belongs to."},
        "type": {"type": "string"},
        "text": {"type": "string", "description": "A sentence that anyone may read."},
    },
    "required": ["version", "type", "text"],
}


def webhooks(schemas: Schemas) -> Json:
    schemas.components["WebhookEvent"] = _EVENT
    events = schemas.components["WebhookData"]["properties"]["events"]
    events["items"] = {"$ref": "#/components/schemas/WebhookEvent"}
    operation = {
        "operationId": "receive_webhook",
        "tags": ["Webhooks"],
        "summary": "Hear of a change, or of a deadline that is near",
        "description": "Sent to an app's `webhook.url`, as Standard Webhooks describes. "
        "A session's changes arrive in order, and at least once.",
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": text}
            | {"schema": {"type": "string"}}
            for name, text in _HEADERS.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": schemas.of(WebhookMessage)}},
        },
        "responses": {status: {"description": text} for status, text in _ANSWERS.items()},
    }
    return {"session": {"post": operation}}
