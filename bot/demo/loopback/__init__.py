"""An imitation of Discord on 127.0.0.1, covering only what the bot uses. The demo and the process tests run on it."""
