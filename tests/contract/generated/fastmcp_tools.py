"""Turns a server's document into MCP tools, creates a session with one, and prints its id."""

import asyncio
import sys

import httpx
from fastmcp import Client, FastMCP


async def main(url):
    async with httpx.AsyncClient(base_url=url) as http:
        tools = FastMCP.from_openapi((await http.get("/openapi.json")).json(), client=http)
        async with Client(tools) as assistant:
            setup = {"game": "stella", "seats": [{"name": "Aya"}, {}, {}]}
            created = await assistant.call_tool("create_session", setup)
    print(created.structured_content["session"]["id"])


asyncio.run(main(sys.argv[1]))
