#nullable enable

using System;
using Broadside.V1;

namespace Broadside
{
    public sealed partial class Client
    {
        public event Action<ClientStatus>? StatusChanged;

        /// <summary>Meshes and answers that were kept may be out of date.</summary>
        public event Action? ContentChanged;

        /// <summary>Raised after the timeline has the snapshot.</summary>
        public event Action<Snapshot>? SnapshotReceived;

        public event Action<Note>? NoteReceived;
        public event Action<Refusal>? NoteRefused;

        /// <summary>Tells a director that a player came, went or changed ships.</summary>
        public event Action<PlayerStatus>? PlayerChanged;

        /// <summary>
        /// Raised once for each event, in order, after the timeline has it. Each new timeline
        /// begins with a recap's: the roster, what is in flight, and the state of the match.
        /// </summary>
        public event Action<Event>? EventReceived;

        // The same events by kind, each with its match time.
        public event Action<ShellFired, double>? ShellFired;
        public event Action<PlateHit, double>? PlateHit;
        public event Action<WaterEntered, double>? WaterEntered;
        public event Action<ShellEnded, double>? ShellEnded;
        public event Action<DamageDealt, double>? DamageDealt;
        public event Action<CompartmentChanged, double>? CompartmentChanged;
        public event Action<ShipJoined, double>? ShipJoined;
        public event Action<ShipSighted, double>? ShipSpotted;
        public event Action<ShipSighted, double>? ShipLost;
        public event Action<ShipsCollided, double>? ShipsCollided;
        public event Action<ShipHealed, double>? ShipHealed;
        public event Action<ShipSunk, double>? ShipSunk;
        public event Action<ShipRemoved, double>? ShipRemoved;
        public event Action<TorpedoSeen, double>? TorpedoSeen;
        public event Action<TorpedoEnded, double>? TorpedoEnded;
        public event Action<ConsumableUsed, double>? ConsumableUsed;
        public event Action<SmokeSeen, double>? SmokeSeen;
        public event Action<PhaseChanged, double>? PhaseChanged;
        public event Action<MatchStarted, double>? MatchStarted;
        public event Action<ZoneChanged, double>? ZoneChanged;
        public event Action<PointsChanged, double>? PointsChanged;
        public event Action<ValueChanged, double>? ValueChanged;
        public event Action<MatchEnded, double>? MatchEnded;

        private void RaiseContentChanged() => ContentChanged?.Invoke();

        private void Raise(ServerMessage message)
        {
            if (message.Snapshot != null) SnapshotReceived?.Invoke(message.Snapshot);
            if (message.Note != null) NoteReceived?.Invoke(message.Note);
            if (message.NoteRefused != null) NoteRefused?.Invoke(message.NoteRefused.Refusal);
            if (message.PlayerStatus != null) PlayerChanged?.Invoke(message.PlayerStatus);
        }

        private void Raise(Event e)
        {
            _callbacks.Add(() => EventReceived?.Invoke(e));
            _callbacks.Add(() => RaiseByKind(e));
        }

        private void RaiseByKind(Event e)
        {
            void RaiseIfSet<T>(Action<T, double>? handlers, T? kind) where T : class
            {
                if (kind != null) handlers?.Invoke(kind, e.TimeS);
            }

            RaiseIfSet(ShellFired, e.ShellFired);
            RaiseIfSet(PlateHit, e.PlateHit);
            RaiseIfSet(WaterEntered, e.WaterEntered);
            RaiseIfSet(ShellEnded, e.ShellEnded);
            RaiseIfSet(DamageDealt, e.DamageDealt);
            RaiseIfSet(CompartmentChanged, e.CompartmentChanged);
            RaiseIfSet(ShipJoined, e.ShipJoined);
            RaiseIfSet(ShipSpotted, e.ShipSpotted);
            RaiseIfSet(ShipLost, e.ShipLost);
            RaiseIfSet(ShipsCollided, e.ShipsCollided);
            RaiseIfSet(ShipHealed, e.ShipHealed);
            RaiseIfSet(ShipSunk, e.ShipSunk);
            RaiseIfSet(ShipRemoved, e.ShipRemoved);
            RaiseIfSet(TorpedoSeen, e.TorpedoSeen);
            RaiseIfSet(TorpedoEnded, e.TorpedoEnded);
            RaiseIfSet(ConsumableUsed, e.ConsumableUsed);
            RaiseIfSet(SmokeSeen, e.SmokeSeen);
            RaiseIfSet(PhaseChanged, e.PhaseChanged);
            RaiseIfSet(MatchStarted, e.MatchStarted);
            RaiseIfSet(ZoneChanged, e.ZoneChanged);
            RaiseIfSet(PointsChanged, e.PointsChanged);
            RaiseIfSet(ValueChanged, e.ValueChanged);
            RaiseIfSet(MatchEnded, e.MatchEnded);
        }
    }
}
