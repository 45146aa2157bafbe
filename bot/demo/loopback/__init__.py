"""A Discord on 127.0.0.1, as much of one as the bot uses. The demo page and the process tests both stand on it."""
