"""The bytes of a client's socket, for threads and for asyncio. The driver's multiplexer decides all else."""
