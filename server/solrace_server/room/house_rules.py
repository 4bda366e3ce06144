"""Who may come into a room, and how fast they may talk."""

from dataclasses import dataclass, field

_MOST_BARRED = 100


@dataclass
class HouseRules:
    admitted: set[str] | None = None  # while it is locked: those who were here then
    barred: dict[str, str] = field(default_factory=dict)  # removed players' names, oldest first
    slow_chat: int = 0  # seconds
    spoke_at: dict[str, int] = field(default_factory=dict)  # of those who must wait, oldest first
    closed: str | None = None  # a moderator's reason

    @property
    def is_open(self) -> bool:
        return self.admitted is None and self.closed is None

    def bar(self, player: str, name: str) -> None:
        self.barred[player] = name
        if len(self.barred) > _MOST_BARRED:
            del self.barred[next(iter(self.barred))]

    def wait_ms(self, player: str, now: int) -> int:
        """How long it is until they may speak again."""
        if player not in self.spoke_at:
            return 0
        return max(0, self.spoke_at[player] + 1000 * self.slow_chat - now)

    def note_remark(self, player: str, at: int) -> None:
        while self.spoke_at and not self.wait_ms(oldest := next(iter(self.spoke_at)), at):
            del self.spoke_at[oldest]
        if self.slow_chat:
            self.spoke_at.pop(player, None)
            self.spoke_at[player] = at
