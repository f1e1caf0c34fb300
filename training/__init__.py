"""Makes the bots' data: the expert's weights and Stella's word vectors. See `docs/bots.md`."""
