"""What has to know several features: the /queens group, /forget and /help."""
