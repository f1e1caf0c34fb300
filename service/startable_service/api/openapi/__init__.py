"""The OpenAPI 3.1 document. Litestar's own lacks discriminators and list limits."""
