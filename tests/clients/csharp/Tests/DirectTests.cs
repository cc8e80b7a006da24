namespace Broadside.Tests;

internal static class DirectTests
{
    public static readonly string[] Schemes = ["tcp", "ws"];

    public static async Task StepsAMatchWithATorpedoAndSmokeToItsEnd(string scheme)
    {
        var client = new Server(scheme).Connect();
        var wish = new CreateMatch { Kind = MatchKind.Stepped, MapName = "open_sea" };
        uint id = await client.CreateMatch(wish);
        var match = await client.Join(new() { MatchId = id, Role = Role.Director });
        var timeline = match.Timeline;
        var type = match.Content.ShellTypes.First(each => each.Kind == ShellKind.Torpedo);
        var launch = new LaunchTorpedo { ShellType = type.Name, FromM = new Point(-900, 0, 0) };
        launch.YawDeg = 90;
        var result = await match.Step(
            (uint)(60 * match.Joined.Settings.TickHz),
            new() { SpawnShip = new() { ShipClass = "iowa", Pose = new() } },
            new() { LaunchTorpedo = launch },
            new() { LaySmoke = new() { CenterM = new(), RadiusM = 300, DurationS = 20 } });
        Check(result!.Results.All(each => each.Refusal == Refusal.Unspecified), $"{result}");
        await Until(() => match.TimeS >= 60);

        var torpedo = timeline.TorpedoesAt(1).Single();
        Check(torpedo.Ended!.Hit.ShipId == result.Results[0].Id);
        Near(torpedo.PositionM(60), torpedo.Ended.PointM, 1);
        Check(timeline.TorpedoesAt(60).Count == 0);
        Check(timeline.SmokeAt(10).Single().RadiusM == 300 && timeline.SmokeAt(21).Count == 0);
        await match.Direct(new Directive { EndMatch = new() { WinningTeam = 2 } });
        Check((await match.Ended)?.WinningTeam == 2 && match.IsOver);
    }

    public static async Task ADirectorKnowsThePlayersAndRespawnsOne()
    {
        var server = new Server("tcp");
        Client player = server.Connect(new() { Name = "Ada" }), host = server.Connect();
        var match = await PlayTests.Play(player);
        uint id = match.Joined.MatchId;
        var directed = await host.Join(new() { MatchId = id, Role = Role.Director });
        await Until(() => directed.Players.Count == 1);
        var seat = directed.Players.Values.Single();
        Check(seat.PlayerName == "Ada" && seat.ShipId == match.ShipId);

        Note? note = null;
        host.NoteReceived += received => note = received;
        match.SendNote([1, 2]);
        await Until(() => note?.Payload.Length == 2);
        var respawn = new Directive { RespawnSeat = new() { SeatId = seat.SeatId } };
        uint newId = (await directed.Direct(respawn))!.Results[0].Id;
        Check(newId > seat.ShipId);
        await Until(() => match.ShipId == newId);
    }

    public static async Task MeshesArriveWhole()
    {
        var client = new Server("tcp").Connect();
        var armor = await client.LoadArmor("iowa");
        Check(armor.Mesh.CornersM.Count == 9 * armor.Mesh.TrianglesInAll);
        Check(armor.TrianglePlates.Count == armor.Mesh.TrianglesInAll);
        Check(armor.TrianglePlates.Max() < armor.Plates.Count);
        var land = await client.LoadLand("straits");
        Check(land.TrianglesInAll > 0 && land.CornersM.Count == 9 * land.TrianglesInAll);
    }
}
