"""The kinds of order, directive and query, and the messages that carry them."""

from typing import TypeVar

from google.protobuf.message import Message

from . import v1

AnyOrder = (
    v1.Steer | v1.Aim | v1.Fire | v1.Repair | v1.UseConsumable | v1.SetSecondaries | v1.Direct
)
AnyDirective = (
    v1.SpawnShip | v1.PoseShip | v1.RemoveShip | v1.FireShell
    | v1.DamageShip | v1.HealShip | v1.TuneShip | v1.EndMatch
    | v1.LaunchTorpedo | v1.LaySmoke | v1.AddEffect | v1.RemoveEffect
    | v1.SpawnBot | v1.SendBot | v1.OrderShip | v1.RespawnSeat | v1.RefillSeat
    | v1.SetValue | v1.HoldStart | v1.StartMatch
)
AnyQuery = (
    v1.AimQuery | v1.ArmorQuery | v1.LandQuery | v1.ShotQuery | v1.PlateQuery | v1.PaintQuery
    | v1.RecordingsQuery | v1.PlaybackQuery | v1.ContentQuery
)
Envelope = TypeVar("Envelope", bound=Message)


def wrap(content: Message, envelope: Envelope) -> Envelope:
    """Puts a message into the one field of an envelope that has its type."""
    for field in envelope.DESCRIPTOR.fields:
        if field.message_type is content.DESCRIPTOR:
            getattr(envelope, field.name).SetInParent()
            getattr(envelope, field.name).CopyFrom(content)
            return envelope
    raise TypeError(f"a {type(content).__name__} is not a kind of {type(envelope).__name__}")
