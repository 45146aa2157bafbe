"""What outlives a restart. `tables.py` has the schema, and `database.py` runs the functions of the other modules."""
