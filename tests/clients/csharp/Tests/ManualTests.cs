using System.Diagnostics;

namespace Broadside.Tests;

internal static class ManualTests
{
    public static async Task TheProgramInTheReadmeHitsAShip()
    {
        string program = Environment.GetEnvironmentVariable("BROADSIDE_README_DLL")!;
        var server = new Server("tcp");
        var start = new ProcessStartInfo(Environment.ProcessPath!, [program, server.Url]);
        start.RedirectStandardOutput = true;
        using var process = Process.Start(start)!;
        try
        {
            await Until(() => process.HasExited);
            string output = process.StandardOutput.ReadToEnd();
            Check(process.ExitCode == 0 && output.StartsWith("hit ", StringComparison.Ordinal));
        }
        finally
        {
            process.Kill();
        }
    }
}
