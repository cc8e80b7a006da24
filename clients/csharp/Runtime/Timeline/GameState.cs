#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using Broadside.V1;

namespace Broadside
{
    /// <summary>A match's phase, zones, points and values at one time.</summary>
    public sealed class GameState
    {
        public Phase Phase { get; internal set; } = Phase.Battle;

        /// <summary>When the phase ends at the latest, or 0 if that is not set.</summary>
        public double UntilS { get; internal set; }

        /// <summary>By index in the map, with Progress brought up to the time.</summary>
        public Dictionary<uint, ZoneChanged> Zones { get; } = new();

        /// <summary>By team. Empty if the mode has no points.</summary>
        public Dictionary<uint, uint> Points { get; } = new();

        /// <summary>A director's values, by key.</summary>
        public Dictionary<string, string> Values { get; } = new();
    }

    /// <summary>Stores the events that make up a GameState, by the thing that each sets.</summary>
    internal sealed class GameHistory
    {
        private readonly Dictionary<(Event.KindOneofCase, object?), History<Event>> _all = new();

        public void Add(Event e)
        {
            var kind = e.MatchStarted != null ? Event.KindOneofCase.PhaseChanged : e.KindCase;
            object? name = e.ValueChanged?.Key ?? (object?)e.ZoneChanged?.Zone;
            if (name == null && e.PointsChanged == null && kind != Event.KindOneofCase.PhaseChanged)
            {
                return;
            }
            var key = (kind, name);
            if (!_all.TryGetValue(key, out var history)) _all[key] = history = new();
            history.Add(e.TimeS, e);
        }

        public void ForgetBefore(double timeS)
        {
            foreach (var (key, history) in _all.ToArray())
            {
                history.ForgetBefore(timeS);
                bool isDeleted = history.At(timeS)?.ValueChanged?.Value.Length == 0;
                if (isDeleted && history.Items.Count == 1) _all.Remove(key);
            }
        }

        public GameState At(double timeS)
        {
            var state = new GameState();
            foreach (var history in _all.Values)
            {
                if (history.At(timeS) is not { } e) continue;
                state.Phase = e.PhaseChanged?.Phase ?? state.Phase;
                state.UntilS = e.PhaseChanged?.UntilS ?? e.MatchStarted?.UntilS ?? state.UntilS;
                if (e.ValueChanged is { Value: not "" } set) state.Values[set.Key] = set.Value;
                if (e.ZoneChanged?.Clone() is { } zone)
                {
                    double gained = zone.ProgressPerS * (timeS - e.TimeS);
                    zone.Progress = Math.Clamp(zone.Progress + gained, 0, 1);
                    state.Zones[zone.Zone] = zone;
                }
                for (int index = 0; index < e.PointsChanged?.Points.Count; index++)
                {
                    state.Points[(uint)index + 1] = e.PointsChanged.Points[index];
                }
            }
            return state;
        }
    }
}
