"""/tour and /compare: finding a knight's tour, comparing the algorithms, and counting tours."""
