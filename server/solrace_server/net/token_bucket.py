"""A rate: so many actions in so many seconds. Its times are those of the steady clock."""

import math

# `borrow` is called for every frame, and counts what has been earned only this often.
_STALE_MS = 100


class TokenBucket:
    __slots__ = ("_counted_at", "_left", "_most", "_per_ms")

    def __init__(self, actions: int, seconds: float) -> None:
        self._most = actions
        self._per_ms = actions / seconds / 1000
        self._left = float(actions)
        self._counted_at = 0

    def left(self, now: int) -> float:
        earned = max(0, now - self._counted_at) * self._per_ms
        self._left, self._counted_at = min(self._most, self._left + earned), now
        return self._left

    def is_full(self, now: int) -> bool:
        return self.left(now) >= self._most

    def spend(self, now: int) -> bool:
        if self.left(now) < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left = min(self._most, self._left + 1)

    def wait_ms(self, now: int) -> int:
        """How long it is until there is one to spend."""
        return max(0, math.ceil((1 - self.left(now)) / self._per_ms))

    def borrow(self, now: int, actions: int = 1) -> int:
        """Spend them, even into debt. Returns the milliseconds until any debt is paid."""
        if self._left <= actions or now - self._counted_at > _STALE_MS:
            self.left(now)
        self._left -= actions
        return math.ceil(-self._left / self._per_ms) if self._left < 0 else 0
