using System.Net;
using System.Net.Sockets;

namespace Broadside.Tests;

internal static class PlayTests
{
    public static readonly string[] Schemes = ["tcp", "ws"];

    internal static async Task<Match> Play(Client client)
    {
        var wish = new CreateMatch { MapName = "open_sea", Bots = Choice.No, FogOfWar = Choice.No };
        uint matchId = await client.CreateMatch(wish);
        return await client.Join(new() { MatchId = matchId, ShipClass = "iowa", Team = 1 });
    }

    /// <summary>A director places a target, and the player fires until a shell hits.</summary>
    internal static async Task Hit(Server server, Client client, Match match)
    {
        var director = await server.Connect().Join(
            new() { MatchId = match.Joined.MatchId, Role = Role.Director });
        var own = match.Timeline.ShipAt(match.ShipId, match.TimeS)!.Value;
        var targetM = own.WorldFromShip(new(0, 0, 4000));
        var pose = new Pose { PositionM = new Point(targetM.X, 0, targetM.Z) };
        pose.YawDeg = own.YawDeg - Math.CopySign(90, own.YawDeg); // Its side is harder to miss.
        var spawn = new SpawnShip { ShipClass = "iowa", Team = 2, Pose = pose };
        uint targetId = (await director.Direct(new Directive { SpawnShip = spawn }))!.Results[0].Id;
        (PlateHit Hit, double TimeS)? first = null;
        client.PlateHit += (hit, timeS) =>
        {
            Check(hit.ShipId == targetId);
            first ??= (hit, timeS);
        };
        var aimM = new Point(targetM.X, 3, targetM.Z);
        while (first == null) Check(await match.Fire(aimM) != null);
        var (hit, timeS) = first.Value;
        await Until(() => match.Timeline.EndS > timeS);
        var flight = match.Timeline.Flights[hit.ShellId];
        Check(flight.Fired.ShipId == match.ShipId);
        if (flight.Events[0].PlateHit != null) Near(flight.PositionM(timeS - 1e-4), hit.PointM, 2);
        var target = match.Timeline.ShipAt(targetId, timeS)!.Value;
        Near(target.WorldFromShip(hit.ShipPointM), hit.PointM, 1);
    }

    public static async Task JoinsHitsAShipAndLeaves(string scheme)
    {
        var server = new Server(scheme);
        var client = server.Connect(new() { Name = "Åda" });
        var match = await Play(client);
        Check(match.Timeline.Roster[match.ShipId].PlayerName == "Åda");
        Check((await client.ListMatches()).Single().MatchId == match.Joined.MatchId);
        await Hit(server, client, match);
        await Until(() => match.RoundTripS > 0 && match.DrawTimeS < match.TimeS - 0.1);
        double beforeS = match.TimeS, errorS = match.RoundTripS + 1;
        var result = await match.Steer(1, 0);
        double appliedS = result!.Tick / match.Joined.Settings.TickHz;
        Check(beforeS - errorS < appliedS && appliedS < match.TimeS + errorS);
        match.Leave();
        Check(await match.Ended == null && await match.Repair() == null);
        Check((await Play(client)).Joined.MatchId != match.Joined.MatchId);
    }

    public static async Task AFloodOfOrdersAndQueriesStaysWithinTheLimits()
    {
        var client = new Server("tcp", "limits.messages_per_s = 50").Connect();
        var match = await Play(client);
        var orders = Enumerable.Range(0, 5000)
            .Select(i => i % 2 == 0 ? match.Aim(new(i, 0, 9000)) : match.Steer(i / 4999.0, 0))
            .ToList();
        var query = new AimQuery { ShellType = "iowa_ap", FromM = new Point(0, 9, 0) };
        query.TargetM = new Point(9000, 0, 0);
        var answers = Enumerable.Range(0, 25).Select(_ => client.Ask(query)).ToList();
        await Until(() => orders.Concat<Task>(answers).All(each => each.IsCompleted));
        Check(answers.All(each => each.Result.InRange));
        Check(orders.Count(each => each.Result == null) > 2500);
        Check(orders.TakeLast(2).All(each => each.Result?.Refusal == Refusal.Unspecified));
        await Until(() => match.Timeline.ShipAt(match.ShipId, match.TimeS)?.State.Throttle == 1);
    }

    public static async Task ContentIsFetchedOnceAndADamagedEntryAgain()
    {
        var server = new Server("tcp");
        var whole = await server.Connect().Welcomed;
        var cache = new Dictionary<string, byte[]> { [whole.ContentHash] = [0xff] };
        var match = await Play(server.Connect(new() { ContentCache = cache }));
        Check(match.Content.Equals(whole.Content));
        Check(Content.Parser.ParseFrom(cache.Values.Single()).Equals(whole.Content));
        cache[whole.ContentHash] = Google.Protobuf.MessageExtensions.ToByteArray(
            new Content { Modes = { "cached" } });
        var welcome = await server.Connect(new() { ContentCache = cache }).Welcomed;
        Check(welcome.Content.Modes.Single() == "cached");
    }

    public static async Task AHandlerThatThrowsLosesNoEvent()
    {
        using var client = new Client(new Server("tcp").Url, new() { SilenceS = 60 });
        int seen = 0, thrown = 0;
        client.EventReceived += _ => throw new FormatException($"{++seen}");
        int joins = 0;
        client.ShipJoined += (_, _) => joins++;
        var joining = Play(client);
        await Until(() =>
        {
            try
            {
                client.Poll();
            }
            catch (FormatException)
            {
                thrown++;
            }
            return joining.IsCompleted;
        });
        Check(thrown > 0 && thrown == seen && joins == joining.Result.Timeline.Roster.Count);
    }

    public static async Task MistakesAreNamed(string scheme)
    {
        foreach (string url in new[] { "localhost:7400", "tcp://localhost", "ftp://localhost" })
        {
            await Fails<ArgumentException>(() => new Client(url).Welcomed);
        }
        var server = new Server(scheme);
        var client = server.Connect();
        var refused = await Fails<RefusedException>(() => client.Join(new() { MatchId = 99 }));
        Check(refused.Refusal == Refusal.NoSuchMatch);
        refused = await Fails<RefusedException>(() => client.LoadArmor("raft"));
        Check(refused.Refusal == Refusal.UnknownShipClass);
        var match = await Play(client);
        Check((await match.Aim(default, battery: 99))?.Refusal == Refusal.UnknownBattery);
        Check(await match.Steer(double.NaN, 0) == null);
        Check(client.Error?.Reason == CloseReason.BadMessage && match.Error == client.Error);
        await Fails<ConnectionLostException>(client.ListMatches);

        server.IsUnreachable = true;
        await Fails<ConnectionLostException>(() => server.Connect().Join());
    }

    public static async Task AnotherKindOfServerIsNamed()
    {
        var listener = Own(new TcpListener(IPAddress.Loopback, 0));
        listener.Start();
        var client = Own(new Client($"tcp://{listener.LocalEndpoint}", new() { SilenceS = 60 }));
        await Until(listener.Pending);
        Own(listener.AcceptSocket()).Send([0xff, 0xff, 0xff, 0xff, 0x0f]);
        var error = await Fails<ConnectionLostException>(() => client.Welcomed);
        Check(error.Message.Contains("not from a Broadside server"));
    }
}
