"""What every request passes through: load shedding, the request log and CORS."""
