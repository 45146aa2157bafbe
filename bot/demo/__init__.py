"""`knightqueen demo`: the real bot, a Discord on loopback, and a page that shows one of its channels."""
