using System.Diagnostics;
using System.Globalization;
using System.Net;
using System.Net.Sockets;

namespace Broadside.Tests;

/// <summary>
/// The real server on free loopback ports, behind a proxy that keeps one port across restarts and
/// can simulate failures of the network.
/// </summary>
internal sealed class Server : IDisposable
{
    private readonly TcpListener _listener = new(IPAddress.Loopback, 0);
    private readonly string _scheme;
    private CancellationTokenSource _cut = new();
    private Process? _process;
    private volatile int _port;

    public Server(string scheme, string config = "", Action<Server>? prepare = null)
    {
        Own(this);
        _scheme = scheme;
        Write("server.toml", $"drain_s = 0\n{config}");
        prepare?.Invoke(this);
        Launch();
        _listener.Start();
        _ = Task.Run(async () =>
        {
            while (true) _ = Carry(await _listener.AcceptTcpClientAsync());
        });
    }

    public string Folder { get; } = Directory.CreateTempSubdirectory("broadside-").FullName;

    public string Url => $"{_scheme}://{_listener.LocalEndpoint}{(IsWeb ? "/ws" : "")}";

    /// <summary>While set, the proxy closes new connections.</summary>
    public bool IsUnreachable { get; set; }

    /// <summary>While set, the proxy discards what the server sends.</summary>
    public bool IsMuted { get; set; }

    private bool IsWeb => _scheme is "ws" or "wss";

    public void Write(string name, string text) =>
        File.WriteAllText(Path.Combine(Folder, name), text);

    public Client Connect(ClientOptions? options = null)
    {
        options ??= new();
        if (options.SilenceS == new ClientOptions().SilenceS) options.SilenceS = 60;
        return Own(new Client(Url, options));
    }

    public string Token(string player)
    {
        using var process = Start($"token --secret-file secret --player {player}");
        return process.StandardOutput.ReadToEnd().Trim();
    }

    public void Launch()
    {
        _process = Start("serve --port 0 --web-port 0 --admin-port 0 --config server.toml");
        _process.BeginErrorReadLine();
        string? game = _process.StandardOutput.ReadLine(), web = _process.StandardOutput.ReadLine();
        Check(web != null, "the server did not start");
        _port = int.Parse((IsWeb ? web : game)!.Split(':')[^1], CultureInfo.InvariantCulture);
    }

    /// <summary>Sends SIGKILL.</summary>
    public void Kill()
    {
        _port = 0;
        _process?.Kill();
        _process?.WaitForExit();
    }

    public void Cut() => Interlocked.Exchange(ref _cut, new()).Cancel();

    public void Dispose()
    {
        Kill();
        _listener.Dispose();
        _cut.Dispose();
        Directory.Delete(Folder, true);
    }

    private Process Start(string arguments) => Process.Start(
        new ProcessStartInfo(Environment.GetEnvironmentVariable("BROADSIDE_PROGRAM")!, arguments)
        {
            WorkingDirectory = Folder,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        })!;

    private async Task Carry(TcpClient accepted)
    {
        using TcpClient near = accepted, far = new() { NoDelay = true };
        near.NoDelay = true;
        var cut = _cut.Token;
        int port = _port;
        if (IsUnreachable || port == 0) return;
        await far.ConnectAsync(IPAddress.Loopback, port, cut);
        await Task.WhenAny(near.GetStream().CopyToAsync(far.GetStream(), cut), Answer());

        async Task Answer()
        {
            var buffer = new byte[4096];
            for (int count; (count = await far.GetStream().ReadAsync(buffer, cut)) > 0;)
            {
                if (!IsMuted) await near.GetStream().WriteAsync(buffer.AsMemory(0, count), cut);
            }
        }
    }
}
