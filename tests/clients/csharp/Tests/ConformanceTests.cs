namespace Broadside.Tests;

internal static class ConformanceTests
{
    public static void EachTranscriptDecodesToItsPlainMessages()
    {
        foreach (string name in new[] { "keyframe", "replaced", "fog", "resume" })
        {
            var decoded = Read($"{name}.compact.bin").Select(new CompactDecoder().Decode);
            var expected = Read($"{name}.plain.bin").ToList();
            Check(expected.Count > 40, name);
            Check(decoded.OfType<ServerMessage>().SequenceEqual(expected), name);
        }
    }

    public static async Task AMalformedMessageIsRefused()
    {
        static ServerMessage Keyframe(params long[] changes) => new()
        {
            CompactSnapshot = new() { IsKeyframe = true, TickHz = 30, Changes = { changes } },
        };
        ServerMessage[] malformed =
        [
            new() { CompactEvents = new() { Count = 2, Changes = { 3 } } },
            new() { CompactEvents = new() { Count = 1, Changes = { 2, 999 } } },
            new() { CompactSnapshot = new() { Tick = 3 } },
            new() { CompactNames = new() { Kept = 5 } },
            Keyframe(1, 1, 1_000_000_000_000, 1, 0),
            Keyframe(1, 1, -4, 1, 0),
            Keyframe(1, 2, 0, 1),
        ];
        foreach (var message in malformed)
        {
            var decoder = new CompactDecoder();
            decoder.Decode(Read("keyframe.compact.bin").First());
            await Fails<InvalidDataException>(() => Task.FromResult(decoder.Decode(message)));
        }
    }

    private static IEnumerable<ServerMessage> Read(string name)
    {
        using var file = File.OpenRead($"{Source}/tests/conformance/{name}");
        while (file.Position < file.Length)
        {
            yield return ServerMessage.Parser.ParseDelimitedFrom(file);
        }
    }
}
