"""Background work that every process shares, such as firing clocks."""
