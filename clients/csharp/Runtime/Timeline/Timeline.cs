#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using Broadside.V1;

namespace Broadside
{
    /// <summary>
    /// Stores a match's events and snapshots, live or recorded, and gives its state at any time.
    /// </summary>
    public sealed class Timeline
    {
        // Ships stop this far beyond their snapshots, so that a drop does not sail them onto land.
        private const double ExtrapolationSMax = 0.5;

        private readonly History<Snapshot> _snapshots = new();
        private readonly History<Event> _events = new();
        private readonly GameHistory _game = new();
        private readonly Dictionary<uint, ShipJoined> _roster = new();
        private readonly Dictionary<uint, (double FromS, double UntilS)> _spans = new();
        private readonly Dictionary<uint, Flight> _flights = new();
        private readonly Dictionary<uint, Torpedo> _torpedoes = new();
        private readonly List<Event> _smoke = new();

        /// <summary>Every ship that has joined, seen or not, by id.</summary>
        public IReadOnlyDictionary<uint, ShipJoined> Roster => _roster;

        /// <summary>The known shells, flying or ended, by id.</summary>
        public IReadOnlyDictionary<uint, Flight> Flights => _flights;

        public IReadOnlyDictionary<uint, Torpedo> Torpedoes => _torpedoes;
        public MatchEnded? Ending { get; private set; }

        /// <summary>The time of the first snapshot that is kept.</summary>
        public double StartS => _snapshots.Get(0)?.TimeS ?? 0;

        /// <summary>The time of the last snapshot.</summary>
        public double EndS => _snapshots.At(double.PositiveInfinity)?.TimeS ?? 0;

        /// <summary>Replaces any that are as late, which a recovered server may repeat.</summary>
        public void Add(Snapshot snapshot)
        {
            int kept = _snapshots.CountUpTo(snapshot.TimeS - 1e-9);
            _snapshots.Items.RemoveRange(kept, _snapshots.Items.Count - kept);
            _snapshots.Add(snapshot.TimeS, snapshot);
        }

        public void Add(Event e)
        {
            _events.Add(e.TimeS, e);
            _game.Add(e);
            Ending = e.MatchEnded ?? Ending;
            if (e.SmokeSeen != null) _smoke.Add(e);
            if (e.ShipJoined is { } joined)
            {
                _roster[joined.ShipId] = joined;
                _spans[joined.ShipId] = (e.TimeS, double.PositiveInfinity);
            }
            if (e.ShipRemoved is { } removed)
            {
                _spans[removed.ShipId] = (_spans.GetValueOrDefault(removed.ShipId).FromS, e.TimeS);
            }
            if (e.TorpedoSeen is { } seen) _torpedoes[seen.TorpedoId] = new Torpedo(seen, e.TimeS);
            if (e.TorpedoEnded is { } ended && _torpedoes.TryGetValue(ended.TorpedoId, out var run))
            {
                (run.Ended, run.EndS) = (ended, e.TimeS);
            }
            if (e.ShellFired is { } fired) _flights[fired.ShellId] = new Flight(fired, e.TimeS);
            uint? shellId = e.PlateHit?.ShellId ?? e.WaterEntered?.ShellId ?? e.ShellEnded?.ShellId
                ?? e.DamageDealt?.ShellId ?? e.CompartmentChanged?.ShellId;
            if (shellId is uint id && _flights.TryGetValue(id, out var flight)) flight.Add(e);
        }

        /// <summary>Drops earlier history, except the roster and what still held then.</summary>
        public void ForgetBefore(double timeS)
        {
            _snapshots.ForgetBefore(timeS);
            _game.ForgetBefore(timeS);
            _smoke.RemoveAll(e => e.SmokeSeen.EndsS <= timeS);
            foreach (var e in EventsBetween(double.NegativeInfinity, timeS))
            {
                if (e.ShellEnded != null) _flights.Remove(e.ShellEnded.ShellId);
                if (e.TorpedoEnded != null) _torpedoes.Remove(e.TorpedoEnded.TorpedoId);
            }
            _events.Items.RemoveRange(0, _events.CountUpTo(timeS));
        }

        /// <summary>The events later than afterS and no later than untilS.</summary>
        public List<Event> EventsBetween(double afterS, double untilS)
        {
            int first = _events.CountUpTo(afterS);
            int count = Math.Max(_events.CountUpTo(untilS) - first, 0);
            return _events.Items.GetRange(first, count).ConvertAll(item => item.Value);
        }

        public List<Flight> FlightsAt(double timeS) =>
            _flights.Values.Where(each => each.FiredS <= timeS && timeS < each.EndS).ToList();

        public List<Torpedo> TorpedoesAt(double timeS) =>
            _torpedoes.Values.Where(each => each.SeenS <= timeS && timeS < each.EndS).ToList();

        public List<SmokeSeen> SmokeAt(double timeS) => _smoke
            .Where(e => e.TimeS <= timeS && timeS < e.SmokeSeen.EndsS)
            .Select(e => e.SmokeSeen).ToList();

        public GameState GameAt(double timeS) => _game.At(timeS);

        /// <summary>The ships that had joined and were not yet removed, seen or not.</summary>
        public List<ShipJoined> RosterAt(double timeS) => _roster.Values
            .Where(ship => _spans[ship.ShipId].FromS <= Math.Max(timeS, StartS))
            .Where(ship => timeS < _spans[ship.ShipId].UntilS).ToList();

        /// <summary>The visible ships, each interpolated between two snapshots.</summary>
        public List<Ship> ShipsAt(double timeS)
        {
            var shown = _snapshots.At(timeS) ?? _snapshots.Get(0);
            var ships = new List<Ship>(shown?.Ships.Count ?? 0);
            for (int index = 0; index < shown?.Ships.Count; index++)
            {
                ships.Add(ShipAt(shown.Ships[index].ShipId, timeS)!.Value);
            }
            return ships;
        }

        /// <summary>One ship, even if only the next snapshot has it, as after a hit.</summary>
        public Ship? ShipAt(uint shipId, double timeS)
        {
            int count = _snapshots.CountUpTo(timeS);
            Snapshot? before = _snapshots.Get(count - 1), after = _snapshots.Get(count);
            ShipState? a = Find(before, shipId), b = Find(after, shipId);
            double sinceS = timeS - (before?.TimeS ?? 0), untilS = (after?.TimeS ?? 0) - timeS;
            if (a != null && b != null) return new Ship(a, b, sinceS / (sinceS + untilS), 0);
            if (a != null) return new Ship(a, a, 0, Math.Min(sinceS, ExtrapolationSMax));
            return b == null ? null : new Ship(b, b, 0, -Math.Min(untilS, ExtrapolationSMax));
        }

        private static ShipState? Find(Snapshot? snapshot, uint shipId)
        {
            for (int index = 0; index < snapshot?.Ships.Count; index++)
            {
                if (snapshot.Ships[index].ShipId == shipId) return snapshot.Ships[index];
            }
            return null;
        }
    }
}
