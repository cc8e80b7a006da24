#nullable enable

using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Broadside
{
    /// <summary>Estimates match time from the recent ping with the shortest round trip.</summary>
    internal sealed class MatchClock
    {
        // Only recent samples count, because match time falls behind on an overloaded server.
        private const int SamplesMax = 5;

        private readonly Queue<(double RoundTripS, double OffsetS)> _samples = new();
        private (double RoundTripS, double OffsetS) _best;

        public static double NowS => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;

        public double? TimeS => _samples.Count == 0 ? null : NowS + _best.OffsetS;

        public double RoundTripS => _best.RoundTripS;

        public void Add(double sentS, double matchTimeS, double receivedS)
        {
            if (_samples.Count == SamplesMax) _samples.Dequeue();
            _samples.Enqueue((receivedS - sentS, matchTimeS - (sentS + receivedS) / 2));
            _best = _samples.Aggregate((a, b) => b.RoundTripS < a.RoundTripS ? b : a);
        }
    }
}
