"""Undo and redo: a list of values, one for each finished gesture."""

UNDO_LIMIT = 1000


class History[T]:
    def __init__(self, first: T) -> None:
        self.current = first
        self._entries = [first]
        self._position = 0

    def preview(self, value: T) -> None:
        """Show `value` as part of a gesture that is still going on."""
        self.current = value

    def commit(self) -> None:
        """End the gesture. One that changed nothing leaves no step."""
        if self.current != self._entries[self._position]:
            self._entries[self._position + 1 :] = [self.current]
            if len(self._entries) > UNDO_LIMIT + 1:
                del self._entries[1]  # the first entry stays, so undoing everything still reaches it
            self._position = len(self._entries) - 1

    def abandon(self) -> None:
        """Go back to where the gesture began."""
        self.current = self._entries[self._position]

    @property
    def can_undo(self) -> bool:
        return self._position > 0 or self.current != self._entries[0]

    @property
    def can_redo(self) -> bool:
        return self._position < len(self._entries) - 1

    def undo(self) -> None:
        self._move(-1)

    def redo(self) -> None:
        self._move(1)

    def _move(self, steps: int) -> None:
        self.commit()
        self._position = min(max(self._position + steps, 0), len(self._entries) - 1)
        self.current = self._entries[self._position]
