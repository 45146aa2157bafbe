"""`knightqueen demo`: the real bot, a local imitation of Discord, and a web page that shows one channel."""
