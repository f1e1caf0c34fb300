"""Reading requests and writing responses: contracts, parameters, bodies, problems and streams."""
