"""A website with accounts that embeds the table, and stores nothing about games."""
