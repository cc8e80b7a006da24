#nullable enable

using System;
using System.Collections.Generic;
using Broadside.V1;

namespace Broadside
{
    /// <summary>One shell's arc and events.</summary>
    public sealed class Flight
    {
        private readonly List<Event> _events = new();

        internal Flight(ShellFired fired, double firedS)
        {
            (Fired, FiredS) = (fired, firedS);
        }

        public ShellFired Fired { get; }
        public double FiredS { get; }

        /// <summary>When it ended, or infinity while that is not known.</summary>
        public double EndS { get; private set; } = double.PositiveInfinity;

        /// <summary>Its plate hits, water entries, end and damage.</summary>
        public IReadOnlyList<Event> Events => _events;

        /// <summary>
        /// Follows the arc until the first impact, and then straight lines between the events'
        /// points, except for an estimated arc after each skip off the sea.
        /// </summary>
        public Point PositionM(double timeS)
        {
            Event? last = null;
            Point lastM = default;
            foreach (var e in _events)
            {
                var pointM = e.PlateHit?.PointM ?? e.WaterEntered?.PointM ?? e.ShellEnded?.PointM;
                if (pointM == null) continue;
                if (e.TimeS > timeS)
                {
                    if (last == null || last.WaterEntered?.SkipVelocityMps != null) break;
                    double share = (timeS - last.TimeS) / (e.TimeS - last.TimeS);
                    return lastM + (pointM - lastM) * share;
                }
                (last, lastM) = (e, pointM);
            }
            if (last == null) return Fired.FromM + ArcM(timeS - FiredS);
            return last.WaterEntered?.SkipVelocityMps is { } skipMps
                ? SkipM(lastM, skipMps, timeS - last.TimeS) : lastM;
        }

        internal void Add(Event e)
        {
            _events.Add(e);
            if (e.ShellEnded != null) EndS = e.TimeS;
        }

        private Point ArcM(double afterS)
        {
            var knots = Fired.Knots;
            if (knots.Count == 0) return default;
            int next = 0;
            while (next < knots.Count && knots[next].AfterS <= afterS) next++;
            if (next == 0 || next == knots.Count) return OffsetM(knots[Math.Max(next - 1, 0)]);
            Knot a = knots[next - 1], b = knots[next];
            double h = (double)b.AfterS - a.AfterS, u = (afterS - a.AfterS) / h;
            return OffsetM(a) + (OffsetM(b) - OffsetM(a)) * (u * u * (3 - 2 * u))
                + (VelocityMps(a) * (1 - u) - VelocityMps(b) * u) * (h * u * (1 - u));
        }

        /// <summary>The time scale, the drag and gravity are read from the knots.</summary>
        private Point SkipM(Point fromM, Point skipMps, double afterS)
        {
            var knots = Fired.Knots;
            if (knots.Count < 2) return fromM;
            Knot a = knots[^2], b = knots[^1];
            double aMps = VelocityMps(a).LevelLength, bMps = VelocityMps(b).LevelLength;
            double spanS = b.AfterS - a.AfterS, firstMps = ((Point)Fired.VelocityMps).LevelLength;
            if (aMps * bMps * spanS * firstMps <= 0) return fromM;
            skipMps *= VelocityMps(knots[0]).LevelLength / firstMps;
            double dragPerM = (1 / bMps - 1 / aMps) / spanS;
            double gravityMps2 = (a.VyMps / aMps - b.VyMps / bMps) * (aMps + bMps) / (2 * spanS);
            double travelS = afterS / (1 + dragPerM * skipMps.LevelLength * afterS / 2);
            double heightM = Math.Max((skipMps.Y - gravityMps2 * afterS / 2) * travelS, 0);
            return new Point(fromM.X + skipMps.X * travelS, heightM, fromM.Z + skipMps.Z * travelS);
        }

        private static Point OffsetM(Knot knot) => new(knot.XM, knot.YM, knot.ZM);

        private static Point VelocityMps(Knot knot) => new(knot.VxMps, knot.VyMps, knot.VzMps);
    }
}
