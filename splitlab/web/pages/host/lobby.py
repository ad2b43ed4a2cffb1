"""The open rounds. Only its key, or long neglect, ends one: a full lobby refuses, and never evicts."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass

from splitlab.errors import InputError
from splitlab.web.pages.host.round import Round

ROUNDS_PER_DEVICE = 5
ROUNDS_FROM_OTHER_DEVICES = 50
ROUNDS_FROM_THIS_MACHINE = 50  # kept apart, so that students cannot use up the teacher's
NEGLECT_SECONDS = 4 * 3600
CODES = range(1000, 10_000)


@dataclass
class _Booking:
    round: Round
    key: str
    device: str | None  # None for the server's own machine
    used_at: float


class Lobby:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._bookings: dict[str, _Booking] = {}

    def open(self, device: str | None) -> tuple[Round, str]:
        """A new round, and the key that controls it."""
        self._forget_neglected()
        devices = [each.device for each in self._bookings.values()]
        if devices.count(device) >= (ROUNDS_PER_DEVICE if device else ROUNDS_FROM_THIS_MACHINE):
            raise InputError("This device has as many classes open as it may. End one of them first.")
        if device and len(devices) - devices.count(None) >= ROUNDS_FROM_OTHER_DEVICES:
            raise InputError("Too many classes are open. Open this one on the machine that runs the server.")
        code = secrets.choice([code for code in map(str, CODES) if code not in self._bookings])
        booking = _Booking(
            Round(code, secrets.randbits(64)), secrets.token_urlsafe(16), device, self._clock()
        )
        self._bookings[code] = booking
        return booking.round, booking.key

    def find(self, code: str) -> Round:
        self._forget_neglected()
        if code not in self._bookings:
            raise InputError(
                f"No class is open with the code {code[:12]}. Check the code on the projector: "
                "a class gets a new one after it ends, or after the server restarts."
            )
        return self._bookings[code].round

    def control(self, code: str, key: str) -> Round:
        found = self.find(code)
        booking = self._bookings[code]
        if not secrets.compare_digest(ascii(key), ascii(booking.key)):
            raise InputError("Only the teacher's private link controls this class.")
        booking.used_at = self._clock()
        return found

    def end(self, code: str, key: str) -> Round:
        self.control(code, key)
        return self._bookings.pop(code).round

    def _forget_neglected(self) -> None:
        oldest = self._clock() - NEGLECT_SECONDS
        self._bookings = {code: each for code, each in self._bookings.items() if each.used_at > oldest}
