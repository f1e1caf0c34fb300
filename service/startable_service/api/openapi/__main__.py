"""Print the document, as `make openapi` commits it."""

import sys

from msgspec import json

from startable_service.api.openapi.document import document
from startable_service.api.routes import API_ROUTES

sys.stdout.buffer.write(json.format(json.encode(document(API_ROUTES)), indent=2) + b"\n")
