"""A battle in this process, with no server."""

import ctypes
import os
import weakref
from collections.abc import Mapping
from dataclasses import dataclass

from . import v1
from .envelopes import AnyDirective, AnyQuery, wrap
from .errors import Refused
from .library import call, call_for_bytes, call_for_number, with_size


class Content:
    """The bundled ships, shells and maps, and those of a directory. Battles can share it."""

    def __init__(self, content_dir: str | os.PathLike[str] | None = None) -> None:
        path = None if content_dir is None else os.fsencode(content_dir)
        self._handle = call_for_number("content_load", path)
        weakref.finalize(self, call, "content_destroy", self._handle)


@dataclass(frozen=True)
class Step:
    results: list[v1.DirectiveResult]  # One for each directive.
    events: list[v1.Event]


class Battle:
    """The settings are the fields of `v1.BattleSettings`. A wrong one raises `InputError`."""

    def __init__(
        self, content: Content | None = None, *, rules: str = "", map_name: str = "",
        mode: str = "", constants: Mapping[str, float] | None = None, tick_hz: float = 0,
        time_scale: float = 0, seed: int = 0, fog_of_war: bool = False, duration_s: float = 0,
    ) -> None:
        settings = v1.BattleSettings(
            rules=rules, map_name=map_name, mode=mode, tick_hz=tick_hz, time_scale=time_scale,
            seed=seed, fog_of_war=fog_of_war, duration_s=duration_s,
            constants=[v1.Constant(name=k, value=v) for k, v in (constants or {}).items()],
        )
        content = content or Content()
        self._own(call_for_number(
            "battle_create", content._handle, *with_size(settings.SerializeToString())
        ))

    def _own(self, handle: ctypes.c_uint64) -> None:
        self._handle = handle
        weakref.finalize(self, call, "battle_destroy", handle)

    def step(self, *directives: AnyDirective, ticks: int = 1) -> Step:
        """Applies the directives, and runs this many ticks or until the battle ends."""
        batch = [wrap(directive, v1.Directive()) for directive in directives]
        direct = v1.Direct(directives=batch, step_ticks=ticks).SerializeToString()
        result = call_for_bytes("battle_step", self._handle, *with_size(direct))
        return Step(list(v1.OrderResult.FromString(result).results), self.events())

    def events(self, team: int = 0) -> list[v1.Event]:
        """Those of the last step that a team may know. Team 0 knows all."""
        batch = call_for_bytes("battle_events", self._handle, team)
        return list(v1.EventBatch.FromString(batch).events)

    def snapshot(self, team: int = 0) -> v1.Snapshot:
        return v1.Snapshot.FromString(call_for_bytes("battle_snapshot", self._handle, team))

    def describe(self) -> v1.Joined:
        """Its `settings` and its `content`."""
        return v1.Joined.FromString(call_for_bytes("battle_describe", self._handle))

    def ask(self, query: AnyQuery) -> v1.Answer:
        request = with_size(wrap(query, v1.Query()).SerializeToString())
        answer = v1.Answer.FromString(call_for_bytes("battle_query", self._handle, *request))
        if answer.refusal != v1.REFUSAL_UNSPECIFIED:
            raise Refused(f"the {type(query).__name__}", answer.refusal)
        return answer

    def save(self) -> bytes:
        return call_for_bytes("battle_save", self._handle)

    def restore(self, saved: bytes) -> None:
        call("battle_restore", self._handle, *with_size(saved))

    def copy(self) -> "Battle":
        other = Battle.__new__(Battle)
        other._own(call_for_number("battle_copy", self._handle))
        return other

    __copy__ = copy

    def __deepcopy__(self, _: object) -> "Battle":
        return self.copy()

    def state_hash(self) -> int:
        return call_for_number("battle_hash", self._handle).value
