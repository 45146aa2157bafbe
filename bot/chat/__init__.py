"""How any interaction is let in, answered and delivered. Nothing here knows a puzzle."""
