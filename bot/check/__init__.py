"""/check: a verdict on what somebody's own program printed."""
