#nullable enable

using System;
using System.IO;
using System.Linq;
using System.Net.Security;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Threading;
using System.Threading.Tasks;
using Google.Protobuf;

namespace Broadside
{
    /// <summary>Carries whole messages. One read and one write may be under way at once.</summary>
    internal abstract class Transport : IDisposable
    {
        // This is far above what a server sends, and bounds what a wrong peer can make us allocate.
        protected const int MessageBytesMax = 64 << 20;

        private double _lastReceivedS = double.NegativeInfinity;

        /// <summary>When bytes last came. A long message on a slow link is not silence.</summary>
        public double LastReceivedS => Volatile.Read(ref _lastReceivedS);

        public abstract Task Connect(Uri url, X509Certificate2? trusted, CancellationToken stop);

        public abstract Task<byte[]> Read(CancellationToken stop);

        public abstract Task Write(byte[] message, CancellationToken stop);

        public abstract void Dispose();

        protected void MarkReceived() => Volatile.Write(ref _lastReceivedS, MatchClock.NowS);

        /// <summary>Accepts an unknown root if it is the trusted one, and no other fault.</summary>
        protected static RemoteCertificateValidationCallback? Validator(X509Certificate2? trusted)
        {
            if (trusted == null) return null;
            return (_, certificate, sent, errors) =>
            {
                if (errors == SslPolicyErrors.None) return true;
                if (errors != SslPolicyErrors.RemoteCertificateChainErrors) return false;
                using var leaf = new X509Certificate2(certificate);
                using var chain = new X509Chain();
                var policy = chain.ChainPolicy;
                policy.RevocationMode = X509RevocationMode.NoCheck;
                policy.VerificationFlags = X509VerificationFlags.AllowUnknownCertificateAuthority;
                policy.ApplicationPolicy.Add(new Oid("1.3.6.1.5.5.7.3.1")); // For a TLS server.
                policy.ExtraStore.Add(trusted);
                foreach (var each in sent.ChainElements) policy.ExtraStore.Add(each.Certificate);
                if (!chain.Build(leaf)) return false;
                var root = chain.ChainElements[chain.ChainElements.Count - 1].Certificate;
                return root.RawData.SequenceEqual(trusted.RawData);
            };
        }
    }

    internal sealed class TcpTransport : Transport
    {
        private readonly TcpClient _socket = new() { NoDelay = true };
        private readonly byte[] _buffer = new byte[1 << 16];
        private Stream _stream = Stream.Null;
        private int _next, _end;

        public override async Task Connect(
            Uri url, X509Certificate2? trusted, CancellationToken stop)
        {
            await _socket.ConnectAsync(url.IdnHost, url.Port);
            _stream = _socket.GetStream();
            if (url.Scheme != "tls") return;
            var tls = new SslStream(_stream, false, Validator(trusted));
            _stream = tls;
            await tls.AuthenticateAsClientAsync(url.IdnHost);
        }

        public override async Task<byte[]> Read(CancellationToken stop)
        {
            long length = 0;
            for (int shift = 0, part = 0x80; part >= 0x80; shift += 7)
            {
                if (_next == _end) await Fill(stop);
                part = _buffer[_next++];
                length |= (long)(part & 0x7f) << shift;
                if (length > MessageBytesMax || shift > 28)
                {
                    throw new InvalidDataException("a message is too long");
                }
            }
            var message = new byte[length];
            for (int filled = 0; filled < length;)
            {
                if (_next == _end) await Fill(stop);
                int count = Math.Min(_end - _next, message.Length - filled);
                Array.Copy(_buffer, _next, message, filled, count);
                _next += count;
                filled += count;
            }
            return message;
        }

        public override Task Write(byte[] message, CancellationToken stop)
        {
            var bytes = ByteString.CopyFrom(message);
            var frame = new byte[CodedOutputStream.ComputeBytesSize(bytes)];
            using var output = new CodedOutputStream(frame);
            output.WriteBytes(bytes);
            return _stream.WriteAsync(frame, 0, frame.Length, stop);
        }

        public override void Dispose()
        {
            _socket.Dispose();
            _stream.Dispose();
        }

        private async Task Fill(CancellationToken stop)
        {
            (_next, _end) = (0, await _stream.ReadAsync(_buffer.AsMemory(), stop));
            if (_end == 0) throw new EndOfStreamException("the server ended it without a reason");
            MarkReceived();
        }
    }

    internal sealed class WebSocketTransport : Transport
    {
        private readonly ClientWebSocket _socket = new();
        private readonly byte[] _buffer = new byte[1 << 16];

        public override Task Connect(Uri url, X509Certificate2? trusted, CancellationToken stop)
        {
            if (url.IsLoopback) _socket.Options.Proxy = null;
            if (trusted != null)
            {
                _socket.Options.RemoteCertificateValidationCallback = Validator(trusted);
            }
            return _socket.ConnectAsync(url, stop);
        }

        public override async Task<byte[]> Read(CancellationToken stop)
        {
            using var message = new MemoryStream();
            while (message.Length <= MessageBytesMax)
            {
                var part = await _socket.ReceiveAsync(new ArraySegment<byte>(_buffer), stop);
                if (part.MessageType == WebSocketMessageType.Close)
                {
                    throw new EndOfStreamException("the server ended it without a reason");
                }
                MarkReceived();
                message.Write(_buffer, 0, part.Count);
                if (part.EndOfMessage) return message.ToArray();
            }
            throw new InvalidDataException("a message is too long");
        }

        public override Task Write(byte[] message, CancellationToken stop) => _socket.SendAsync(
            new ArraySegment<byte>(message), WebSocketMessageType.Binary, true, stop);

        public override void Dispose() => _socket.Dispose();
    }
}
