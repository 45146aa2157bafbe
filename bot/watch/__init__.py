"""/watch: a backtracking search as a film, and step by step."""
