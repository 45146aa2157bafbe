"""What people type, read into small frozen requests. A reader raises BadRequest, naming the cause."""
