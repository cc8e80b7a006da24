using System.Reflection;
using Broadside.Samples;
using UnityEngine;

namespace Broadside.Tests;

internal static class UnityTests
{
    public static void TheStandInTurnsAsUnityDoes()
    {
        static Point Raw(Vector3 v) => new(v.x, v.y, v.z);
        Vector3 forward = new(0, 0, 1), right = new(1, 0, 0);
        Near(Raw(Quaternion.Euler(0, 90, 0) * forward), new(1, 0, 0), 1e-6);
        Near(Raw(Quaternion.Euler(90, 0, 0) * forward), new(0, -1, 0), 1e-6);
        Near(Raw(Quaternion.Euler(0, 0, 90) * right), new(0, 1, 0), 1e-6);
        Near(Raw(Quaternion.Euler(90, 90, 90) * right), new(1, 0, 0), 1e-6);
    }

    // The expected points come from the formulas of docs/drawing.md, by Rodrigues' rotation.
    public static void AMuzzleInUnityIsWhereTheServerHasIt()
    {
        var random = new Random(1);
        float Any(float most) => (2 * random.NextSingle() - 1) * most;
        Point AnyPoint() => new(Any(100), Any(100), Any(100));
        Point x = new(1, 0, 0), y = new(0, 1, 0), z = new(0, 0, 1);
        for (int run = 0; run < 1000; run++)
        {
            var state = new ShipState { XM = Any(900), YM = Any(9), ZM = Any(900) };
            (state.YawDeg, state.PitchDeg, state.RollDeg) = (Any(179), Any(89), Any(179));
            state.TurretTurnDdeg.Add((int)Any(1800));
            var timeline = new Timeline();
            timeline.Add(new Snapshot { Ships = { state } });
            var ship = timeline.ShipsAt(0).Single();

            Point pivotM = AnyPoint(), restM = AnyPoint();
            var inShipM = pivotM + Turn(y, state.TurretTurnDdeg[0] / 10.0, restM - pivotM);
            var worldM = new Point(state.XM, state.YM, state.ZM)
                + Turn(y, state.YawDeg, Turn(x, state.PitchDeg, Turn(z, state.RollDeg, inShipM)));
            Near(ship.WorldFromShip(inShipM), worldM, 1e-9);
            Near(ship.ShipFromWorld(worldM), inShipM, 1e-9);

            var local = pivotM.ToUnity() + ship.UnityTurretRotation(0) * (restM - pivotM).ToUnity();
            var drawn = ship.PositionM.ToUnity() + ship.UnityRotation() * local;
            Near(new(-drawn.x, drawn.y, drawn.z), worldM, 1e-3);
            Near(drawn.ToBroadside(), worldM, 1e-3);

            Vector3 euler = new(360 + state.PitchDeg, 360 - state.YawDeg, 360 - state.RollDeg);
            var pose = UnityAxes.ToPose(ship.PositionM.ToUnity(), euler);
            Near(pose.PositionM, ship.PositionM, 1e-3);
            Point anglesDeg = new(state.YawDeg, state.PitchDeg, state.RollDeg);
            Near(new(pose.YawDeg, pose.PitchDeg, pose.RollDeg), anglesDeg, 1e-3);
        }
    }

    public static async Task TheSampleSailsTurnsRightAndFires()
    {
        const BindingFlags Private = BindingFlags.NonPublic | BindingFlags.Instance;
        var player = new BroadsidePlayer();
        void Call(string name) => player.GetType().GetMethod(name, Private)!.Invoke(player, null);
        player.GetType().GetField("url", Private)!.SetValue(player, new Server("tcp").Url);
        Task UntilDrawn(Func<bool> holds) => Until(() =>
        {
            Call("Update");
            return holds();
        });
        Transform? Find(string name) =>
            player.transform.Children.Find(child => child.gameObject.name == name);

        Call("OnEnable");
        var client = (Client)player.GetType().GetField("_client", Private)!.GetValue(player)!;
        uint shellId = 0;
        client.ShellFired += (fired, _) =>
        {
            if (fired.ShipId == client.Match!.ShipId) shellId = fired.ShellId;
        };
        await UntilDrawn(() => Find($"Shell {shellId}") != null);
        var ship = Find($"Ship {client.Match!.ShipId}")!;
        Vector3 right = ship.rotation * new Vector3(1, 0, 0), bow = default;
        await UntilDrawn(() =>
        {
            bow = ship.rotation * new Vector3(0, 0, 1);
            return Math.Abs(bow.x * right.x + bow.z * right.z) > 0.01;
        });
        Check(bow.x * right.x + bow.z * right.z > 0);
        uint flyingId = shellId;
        await UntilDrawn(() => Find($"Shell {flyingId}") == null);
        Call("OnDisable");
        Check(client.Status == ClientStatus.Closed);
    }

    private static Point Turn(Point axis, double angleDeg, Point p)
    {
        var (sin, cos) = Math.SinCos(angleDeg * Math.PI / 180);
        Point cross = new(
            axis.Y * p.Z - axis.Z * p.Y, axis.Z * p.X - axis.X * p.Z, axis.X * p.Y - axis.Y * p.X);
        double dot = axis.X * p.X + axis.Y * p.Y + axis.Z * p.Z;
        return p * cos + cross * sin + axis * (dot * (1 - cos));
    }
}
