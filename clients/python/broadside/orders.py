"""Orders, kept until they are answered so that they can be sent again."""

import time
from collections import deque
from collections.abc import Callable

from . import v1
from .errors import BroadsideError

WAITING_MAX = 1024


class OrderQueue:
    """Orders go at once unless others wait: a backlog goes at a pace that the server accepts."""

    def __init__(self, send: Callable[[v1.ClientMessage], None]) -> None:
        self._send = send
        self._sent: dict[int, v1.ClientMessage] = {}  # On this connection, oldest first.
        self._waiting: deque[v1.ClientMessage] = deque()
        self._unanswered: set[int] = set()  # Received before a drop, or replaced by an aim.
        self._is_held = False
        self._burst, self._every_s, self._next_burst_s = 1, 0.0, 0.0

    def add(self, message: v1.ClientMessage) -> None:
        if message.order.HasField("aim"):
            self._remove_last_aim(message.order.aim.battery)
        if len(self._waiting) >= WAITING_MAX:
            raise BroadsideError(f"{WAITING_MAX} orders wait to be sent; call update() first")
        if self._is_held or self._waiting:
            self._waiting.append(message)
        else:
            self._send_one(message)

    def answer(self, order_id: int) -> None:
        self._sent.pop(order_id, None)
        self._unanswered.discard(order_id)

    def hold(self) -> None:
        self._is_held = True
        self._waiting.extendleft(reversed(self._sent.values()))
        self._sent.clear()

    def release(self, joined: v1.Joined, limits: v1.Limits) -> None:
        while self._waiting and self._waiting[0].order.order_id <= joined.last_order_id:
            self._unanswered.add(self._waiting.popleft().order.order_id)
        # Use half of the limits, since the network may deliver two bursts within one tick.
        per_s = max(limits.orders_per_tick_max * joined.settings.tick_hz, 1)
        self._burst = max(limits.orders_per_tick_max // 2, 1)
        self._every_s = 2 * self._burst / min(per_s, limits.messages_per_s_max or per_s)
        self._is_held = False

    def take_unanswered(self) -> list[int]:
        unanswered, self._unanswered = sorted(self._unanswered), set()
        return unanswered

    def send_due(self) -> float:
        """Returns how long it is until more are due."""
        if self._is_held or not self._waiting:
            return float("inf")
        if time.monotonic() >= self._next_burst_s:
            self._next_burst_s = time.monotonic() + self._every_s
            for _ in range(min(self._burst, len(self._waiting))):
                self._send_one(self._waiting.popleft())
        return max(self._next_burst_s - time.monotonic(), 0)

    def _remove_last_aim(self, battery: int) -> None:
        """An aim that another kind of order follows stays, because that order may rely on it."""
        for index in range(-1, -1 - len(self._waiting), -1):
            order = self._waiting[index].order
            if not order.HasField("aim"):
                return
            if order.aim.battery == battery:
                self._unanswered.add(order.order_id)
                del self._waiting[index]
                return

    def _send_one(self, message: v1.ClientMessage) -> None:
        self._send(message)
        self._sent[message.order.order_id] = message
