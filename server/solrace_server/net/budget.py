"""A token bucket: so many actions in so many seconds."""


class Budget:
    def __init__(self, actions: int, seconds: float) -> None:
        self._most = actions
        self._per_ms = actions / seconds / 1000
        self._left = float(actions)
        self._counted_at = 0

    def spend(self, now: int) -> bool:
        self._left = min(self._most, self._left + (now - self._counted_at) * self._per_ms)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
