#nullable enable

using System;
using System.Collections.Generic;
using System.Security.Cryptography.X509Certificates;
using System.Threading.Tasks;
using Google.Protobuf;

namespace Broadside
{
    public sealed class ClientOptions
    {
        /// <summary>Shown to others, on a server that takes no tokens.</summary>
        public string Name { get; set; } = "";

        public string Token { get; set; } = "";

        /// <summary>Replaces Token. Poll calls it for each connection, for a fresh one.</summary>
        public Func<Task<string>>? GetToken { get; set; }

        /// <summary>A root or a self-signed certificate to trust, besides the system's.</summary>
        public X509Certificate2? TrustedCertificate { get; set; }

        /// <summary>How long to keep reconnecting after a drop.</summary>
        public double GiveUpS { get; set; } = 60;

        /// <summary>The connection counts as dropped after this long without an answer.</summary>
        public double SilenceS { get; set; } = 6;

        /// <summary>How much history a match's timeline keeps.</summary>
        public double KeepS { get; set; } = 60;

        /// <summary>The key of an earlier welcome, to be that client again with no token.</summary>
        public ByteString ResumeKey { get; set; } = ByteString.Empty;

        /// <summary>Use the compact encoding, which rounds figures.</summary>
        public bool Compact { get; set; } = true;

        /// <summary>Content by hash. The server sends only what it lacks, which is added.</summary>
        public IDictionary<string, byte[]>? ContentCache { get; set; }

        internal ClientOptions CheckedCopy()
        {
            if (!(SilenceS > 0 && GiveUpS >= 0 && KeepS >= 0))
            {
                throw new ArgumentException(
                    "SilenceS must be above 0, and GiveUpS and KeepS must be at least 0");
            }
            return (ClientOptions)MemberwiseClone();
        }
    }
}
