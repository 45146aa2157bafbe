"""What every request shares. A feature's `request` module uses this to turn typed text into a frozen value."""
