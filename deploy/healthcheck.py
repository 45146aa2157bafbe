"""The image's health check: prints what /healthz says, and fails unless all is well."""

import sys
from http.client import HTTPConnection  # unlike urllib, it never goes through a proxy

from bot.settings import load_settings

if not (port := load_settings().health_port):
    sys.exit("HEALTH_PORT is not set")
try:
    connection = HTTPConnection("127.0.0.1", port, timeout=8)
    connection.request("GET", "/healthz")
    response = connection.getresponse()
except OSError as error:
    sys.exit(f"The bot does not answer: {error}")
print(response.read().decode(), end="")
sys.exit(response.status != 200)
