"""The part of the document that describes what the service sends to an app."""

from startable_engine.hosting import GAMES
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


def webhooks(schemas: Schemas) -> Json:
    # Games share event names, so only `session.game` tells which of these an event is.
    events = [{"$ref": f"#/components/schemas/{id.title()}Event"} for id in GAMES]
    schemas.components["WebhookData"]["properties"]["events"]["items"] = {"anyOf": events}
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
