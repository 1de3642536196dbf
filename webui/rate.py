"""A limit on each visitor's requests."""

import ipaddress
import math
import time

from flask import request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from scanner.messages import say

# A classroom shares one address, and each live view in it sends about five frames a second: this is sixty of those.
DEFAULT_PER_MINUTE = 18_000


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._limit = RateLimitItemPerMinute(per_minute)
        self._counts = FixedWindowRateLimiter(MemoryStorage())

    def count_request(self) -> None:
        """Pages and their files are free, so that whoever is over the limit can be told so."""
        if request.method != "POST" and not request.path.startswith("/api/"):
            return
        visitor = _visitor(request.remote_addr or "")
        if not self._counts.hit(self._limit, visitor):
            seconds = self._counts.get_window_stats(self._limit, visitor).reset_time - time.time()
            message = say("too-many-requests", "Too many requests came from your address. Try again in a minute.")
            raise TooManyRequests(message, retry_after=max(1, math.ceil(seconds)))


def _visitor(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
