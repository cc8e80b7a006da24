#nullable enable

using System;
using System.Collections.Concurrent;
using System.IO;
using System.Security.Cryptography.X509Certificates;
using System.Threading;
using System.Threading.Tasks;
using Broadside.V1;
using Google.Protobuf;

namespace Broadside
{
    /// <summary>
    /// One connection. It reads, decodes and writes on the thread pool, and shares only its
    /// queues with the thread that polls. Nothing else in the client runs on another thread.
    /// </summary>
    internal sealed class Connection : IDisposable
    {
        // Reading stops while this many messages wait, which bounds memory if nothing polls.
        private const int InboxMax = 2048;
        // How long the last messages, such as a leave, may take to be written after Dispose.
        private const int LingerMs = 1000;

        private readonly ConcurrentQueue<(ServerMessage, double)> _inbox = new();
        private readonly SemaphoreSlim _inboxRoom = new(InboxMax);
        private readonly ConcurrentQueue<byte[]> _outbox = new();
        private readonly SemaphoreSlim _outboxCount = new(0);
        private readonly CancellationTokenSource _stop = new();
        private volatile Transport? _transport;
        private volatile ConnectionLostException? _end;

        public Connection(Uri url, X509Certificate2? trusted)
        {
            Task.Run(() => Run(url, trusted));
        }

        /// <summary>It is set after the last message has been queued.</summary>
        public ConnectionLostException? End => _end;

        public double LastReceivedS => _transport?.LastReceivedS ?? double.NegativeInfinity;

        public int WaitingCount => _inbox.Count;

        public (ServerMessage Message, double ReceivedS) Take()
        {
            _inbox.TryDequeue(out var received);
            _inboxRoom.Release();
            return received;
        }

        public void Send(ClientMessage message)
        {
            _outbox.Enqueue(message.ToByteArray());
            _outboxCount.Release();
        }

        public void Dispose()
        {
            // A count with no message tells the writer to stop.
            _outboxCount.Release();
            _stop.CancelAfter(LingerMs);
        }

        private async Task Run(Uri url, X509Certificate2? trusted)
        {
            string failure = $"cannot connect to {url.Authority}";
            try
            {
                using Transport transport = url.Scheme is "ws" or "wss"
                    ? new WebSocketTransport() : new TcpTransport();
                using var closesOnStop = _stop.Token.Register(transport.Dispose);
                _transport = transport;
                await transport.Connect(url, trusted, _stop.Token);
                failure = "the connection broke";
                _ = WriteAll(transport);
                await ReadAll(transport);
            }
            catch (Exception error) when (
                error is InvalidDataException or InvalidProtocolBufferException)
            {
                _end = new("the data is not from a Broadside server", mayResume: false, error);
            }
            catch (Exception error)
            {
                _end = new(failure, mayResume: true, error);
            }
        }

        private async Task ReadAll(Transport transport)
        {
            var decoder = new CompactDecoder();
            while (_end == null)
            {
                byte[] bytes = await transport.Read(_stop.Token);
                double receivedS = MatchClock.NowS;
                var message = decoder.Decode(ServerMessage.Parser.ParseFrom(bytes));
                if (message?.Closing != null)
                {
                    _end = new(message.Closing);
                }
                else if (message != null)
                {
                    await _inboxRoom.WaitAsync(_stop.Token);
                    _inbox.Enqueue((message, receivedS));
                }
            }
        }

        private async Task WriteAll(Transport transport)
        {
            try
            {
                await _outboxCount.WaitAsync(_stop.Token);
                while (_outbox.TryDequeue(out byte[] message))
                {
                    await transport.Write(message, _stop.Token);
                    await _outboxCount.WaitAsync(_stop.Token);
                }
                _stop.Cancel();
            }
            catch (Exception)
            {
                // The reader reports the failure, after any reason that the server gave.
            }
        }
    }
}
