namespace Broadside.Tests;

internal static class TimelineTests
{
    public static void ShipsAreInterpolatedAlongTheShorterArcAndExtrapolatedBriefly()
    {
        var timeline = new Timeline();
        ShipState a = new() { ShipId = 1, YawDeg = 170, TurretTurnDdeg = { -1700 } };
        ShipState b = new() { ShipId = 1, XM = 8, VxMps = 4, YawDeg = -170 };
        b.TurretTurnDdeg.Add(1700);
        timeline.Add(new Snapshot { TimeS = 1, Ships = { a } });
        timeline.Add(new Snapshot { TimeS = 3, Ships = { b, new ShipState { ShipId = 2 } } });
        var ship = timeline.ShipsAt(1.5).Single();
        Check(ship.PositionM.X == 2 && ship.YawDeg == 175 && ship.TurretTurnDeg(0) == -175);
        Check(timeline.ShipAt(2, 1.5) != null && timeline.ShipAt(3, 1.5) == null);
        Check(timeline.ShipAt(1, 3.25)?.PositionM.X == 9);
        Check(timeline.ShipAt(1, 99)?.PositionM.X == 10);
    }

    // A cubic through exact knots of a parabola is that parabola.
    public static void AFlightFollowsItsParabolaThenItsSkipThenItsHits()
    {
        var fired = new ShellFired { ShellId = 1, FromM = new Point(5, 0, 7) };
        fired.VelocityMps = new Point(50, 10, 0); // Shell time runs twice as fast.
        foreach (float t in new[] { 0, 1, 4 })
        {
            Knot knot = new() { AfterS = t, XM = 100 * t, YM = 20 * t - 5 * t * t };
            (knot.VxMps, knot.VyMps) = (100, 20 - 10 * t);
            fired.Knots.Add(knot);
        }
        var water = new WaterEntered { ShellId = 1, PointM = new Point(405, 0, 7) };
        water.SkipVelocityMps = new Point(40, 5, 0);
        var timeline = Of(
            new() { TimeS = 10, ShellFired = fired },
            new() { TimeS = 14, WaterEntered = water },
            new() { TimeS = 16, PlateHit = new() { ShellId = 1, PointM = new Point(560, 0, 7) } },
            new() { TimeS = 17, ShellEnded = new() { ShellId = 1, PointM = new Point(570, 2, 7) } }
        );
        var flight = timeline.FlightsAt(11).Single();
        for (double t = 0; t < 4; t += 0.1)
        {
            Near(flight.PositionM(10 + t), new(5 + 100 * t, 20 * t - 5 * t * t, 7), 1e-6);
        }
        Near(flight.PositionM(15), new(485, 5, 7), 1e-6);
        Near(flight.PositionM(16.5), new(565, 1, 7), 1e-6);
        Check(timeline.FlightsAt(9).Count == 0 && timeline.FlightsAt(17).Count == 0);
        Check(timeline.EventsBetween(10, 16).Count == 2);
        timeline.ForgetBefore(18);
        Check(timeline.Flights.Count == 0 && timeline.EventsBetween(0, 99).Count == 0);
    }

    public static void ATorpedoAndItsTargetReachTheInterceptTogether()
    {
        Point targetM = new(3000, 0, 1000), targetMps = new(-5, 0, 12);
        var metM = Torpedo.InterceptM(default, 30, targetM, targetMps)!.Value;
        Near(targetM + targetMps * (metM.Length / 30), metM, 1e-6);
        Check(Torpedo.InterceptM(default, 30, targetM, new(40, 0, 0)) == null);
    }

    public static void TheGameAndTheRosterAreKnownAtAnyTime()
    {
        var timeline = Of(
            new() { PhaseChanged = new() { Phase = Phase.Countdown, UntilS = 2 } },
            new() { TimeS = 1, ShipJoined = new() { ShipId = 4 } },
            new() { TimeS = 2, MatchStarted = new() { UntilS = 60 } },
            new() { TimeS = 2, ZoneChanged = new() { Zone = 1, ProgressPerS = 0.25 } },
            new() { TimeS = 3, PointsChanged = new() { Points = { 7, 9 } } },
            new() { TimeS = 3, ValueChanged = new() { Key = "k", Value = "v" } },
            new() { TimeS = 5, ValueChanged = new() { Key = "k" } },
            new() { TimeS = 5, ShipRemoved = new() { ShipId = 4 } });
        Check(timeline.GameAt(1) is { Phase: Phase.Countdown, UntilS: 2, Zones.Count: 0 });
        timeline.ForgetBefore(3.5);
        var game = timeline.GameAt(4);
        Check(game is { Phase: Phase.Battle, UntilS: 60 } && game.Zones[1].Progress == 0.5);
        Check(game.Points[2] == 9 && game.Values["k"] == "v");
        Check(timeline.GameAt(9).Values.Count == 0 && timeline.GameAt(9).Zones[1].Progress == 1);
        Check(new[] { 0, 4, 5 }.Select(t => timeline.RosterAt(t).Count).SequenceEqual([0, 1, 0]));
    }

    private static Timeline Of(params Event[] events)
    {
        var timeline = new Timeline();
        foreach (var each in events) timeline.Add(each);
        return timeline;
    }
}
