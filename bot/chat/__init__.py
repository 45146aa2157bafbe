"""How any interaction is admitted, answered and delivered. No code here is specific to a puzzle."""
