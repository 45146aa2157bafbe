"""The parsing that all commands share. Each feature's `request` module uses it to turn text into a frozen value."""
