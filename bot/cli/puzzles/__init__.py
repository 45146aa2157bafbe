"""The subcommands that solve a puzzle. They load neither Discord nor the database, so they start quickly."""
