using System.Net;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;

namespace Broadside.Tests;

internal static class SecurityTests
{
    public static readonly string[] Schemes = ["tls", "wss"];

    private const string Tls = "tls = { certificate_file = 'server.pem', key_file = 'server.key' }";

    public static async Task PlaysWithATrustedCertificateOrItsRoot(string scheme)
    {
        X509Certificate2 own = Make("broadside"), root = Make("root");
        var server = Serve(scheme, own);
        var match = await PlayTests.Play(server.Connect(new() { TrustedCertificate = own }));
        Check((await match.Steer(1, 0))?.Refusal == Refusal.Unspecified);
        server = Serve(scheme, Make("broadside", root));
        var welcome = await server.Connect(new() { TrustedCertificate = root }).Welcomed;
        Check(welcome.Content.ShipClasses.Count > 0);
    }

    public static async Task RefusesAnyOtherCertificate(string scheme)
    {
        var misnamed = Make("a", address: "127.0.0.2");
        (X509Certificate2 Served, X509Certificate2? Trusted)[] cases =
        [
            (Make("a"), null),
            (Make("a"), Make("a")),
            (Make("a", Make("root")), Make("root")),
            (misnamed, misnamed),
        ];
        foreach (var (served, trusted) in cases)
        {
            var client = Serve(scheme, served).Connect(new() { TrustedCertificate = trusted });
            var error = await Fails<ConnectionLostException>(() => client.Welcomed);
            Check(error.Message.Contains("certificate"), error.Message);
        }
    }

    public static async Task IsToldOfABadTokenAndGetsAFreshOneForEachConnection(string secure)
    {
        var certificate = Make("broadside");
        foreach (string scheme in new[] { secure, secure == "tls" ? "tcp" : "ws" })
        {
            var server = Serve(scheme, certificate, "access.secret_file = 'secret'");
            Client Connect(string token, Func<Task<string>>? getToken = null) => server.Connect(
                new() { TrustedCertificate = certificate, Token = token, GetToken = getToken });

            var error = await Fails<ConnectionLostException>(() => Connect("forged").Join());
            Check(error.Reason == CloseReason.BadToken && error.Message.Contains("token"));
            error = await Fails<ConnectionLostException>(
                () => Connect("", () => throw new IOException("no backend")).Welcomed);
            Check(error.Message.Contains("no backend"));
            await Connect(server.Token("bob")).Welcomed;

            int calls = 0;
            var client = Connect("", () =>
            {
                Check(++calls > 0); // This fails only on another thread.
                return Task.Run(() => server.Token("ada"));
            });
            var match = await client.Join();
            server.Cut();
            await Until(() => calls == 2 && client.Status == ClientStatus.Connected);
            Check((await match.Steer(1, 0))?.Refusal == Refusal.Unspecified);
        }
    }

    private static Server Serve(string scheme, X509Certificate2 certificate, string config = "") =>
        new(scheme, Schemes.Contains(scheme) ? $"{Tls}\n{config}" : config, server =>
        {
            server.Write("secret", RandomNumberGenerator.GetHexString(64));
            server.Write("server.pem", certificate.ExportCertificatePem());
            using var key = certificate.GetECDsaPrivateKey()!;
            server.Write("server.key", key.ExportPkcs8PrivateKeyPem());
        });

    private static X509Certificate2 Make(
        string name, X509Certificate2? issuer = null, string address = "127.0.0.1")
    {
        var key = ECDsa.Create(ECCurve.NamedCurves.nistP256);
        var request = new CertificateRequest($"CN={name}", key, HashAlgorithmName.SHA256);
        var names = new SubjectAlternativeNameBuilder();
        names.AddIpAddress(IPAddress.Parse(address));
        request.CertificateExtensions.Add(names.Build());
        request.CertificateExtensions.Add(
            new X509BasicConstraintsExtension(issuer == null, false, 0, true));
        var now = DateTimeOffset.UtcNow;
        return issuer == null
            ? request.CreateSelfSigned(now.AddDays(-2), now.AddDays(1))
            : request.Create(issuer, now.AddDays(-1), now.AddHours(1), [1]).CopyWithPrivateKey(key);
    }
}
