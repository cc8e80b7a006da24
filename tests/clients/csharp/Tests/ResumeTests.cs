using static Broadside.Tests.PlayTests;

namespace Broadside.Tests;

internal static class ResumeTests
{
    public static readonly string[] Schemes = ["tcp", "ws"];

    public static async Task SurvivesAKillOfTheServer(string scheme)
    {
        var server = new Server(scheme, "data_dir = 'data'");
        var client = server.Connect();
        var statuses = new List<ClientStatus>();
        client.StatusChanged += statuses.Add;
        var match = await Play(client);
        await Until(() => match.Timeline.EndS > 2);
        var before = match.Joined;
        server.Kill();
        await Until(() => client.Status == ClientStatus.Reconnecting);
        var older = match.Aim(new(1, 0, 1));
        var newer = match.Aim(new(2, 0, 2));
        var listed = client.ListMatches();
        server.Launch();
        Check(await older == null && (await newer)?.Refusal == Refusal.Unspecified);
        Check((await listed).Count == 1);
        Check(match.Joined.Epoch != before.Epoch && match.ShipId == before.ShipId);
        Check(string.Join(" ", statuses) == "Connected Reconnecting Connected");
        await Hit(server, client, match);
    }

    public static async Task EachEventComesOnceAcrossDrops(string scheme)
    {
        var server = new Server(scheme);
        var client = server.Connect();
        var values = new List<string>();
        client.ValueChanged += (set, _) => values.Add(set.Value);
        uint matchId = await client.CreateMatch(new() { Kind = MatchKind.Directed });
        var match = await client.Join(new() { MatchId = matchId, Role = Role.Director });
        var expected = Enumerable.Range(0, 40).Select(i => $"v{i}").ToList();
        foreach (var batch in expected.Chunk(10))
        {
            var results = batch.Select(value => match.Direct(
                new Directive { SetValue = new() { Key = "k", Value = value } })).ToList();
            if (batch[0] == "v10") await results[0];
            server.Cut();
            foreach (var result in results) await result;
        }
        await Until(() => values.Contains(expected[^1]));
        Check(values.SequenceEqual(expected) && match.LostEvents == 0, string.Join(' ', values));
    }

    public static async Task NoticesSilenceAndTakesAFreshState()
    {
        var server = new Server("tcp", "limits.resume_s = 0");
        var client = server.Connect(new() { SilenceS = 5 });
        var match = await Play(client);
        var old = match.Timeline;
        var second = server.Connect();
        await second.Welcomed;
        server.IsMuted = true;
        _ = second.Join(new() { MatchId = match.Joined.MatchId });
        await Until(() => client.Status == ClientStatus.Reconnecting);
        Check(client.Error!.Message.Contains("SilenceS"));
        server.IsMuted = false;
        await Until(() => match.Timeline.Roster.Count == 2);
        Check(match.Joined.Resumption == Resumption.Fresh && match.Timeline != old);
        Check(match.LostEvents > 0 && match.Timeline.Roster.ContainsKey(match.ShipId));
    }

    public static async Task AMatchThatIsGoneEndsAndTheClientGoesOn()
    {
        var server = new Server("tcp");
        var client = server.Connect();
        var match = await Play(client);
        server.Kill();
        server.Launch();
        Check(await match.Ended == null);
        Check(match.Error is RefusedException { Refusal: Refusal.NoSuchMatch });
        Check(!(await Play(client)).IsOver);
    }

    public static async Task GivesUpAndANewClientRejoins()
    {
        var server = new Server("tcp");
        var client = server.Connect(new() { GiveUpS = 0.5 });
        var match = await Play(client);
        server.IsUnreachable = true;
        server.Cut();
        await Fails<ConnectionLostException>(client.ListMatches);
        Check(client.Status == ClientStatus.Closed && match.IsOver);
        server.IsUnreachable = false;
        var again = server.Connect(new() { ResumeKey = client.Welcome!.ResumeKey });
        Check((await again.Rejoin(match.Joined.MatchId)).ShipId == match.ShipId);
    }
}
