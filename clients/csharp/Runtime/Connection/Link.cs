#nullable enable

using System;
using System.Threading.Tasks;
using Broadside.V1;

namespace Broadside
{
    /// <summary>Sends the hello and the pings, detects timeouts, and reconnects.</summary>
    internal sealed class Link : IDisposable
    {
        private const uint ProtocolVersion = 1;
        private const double HeartbeatSMax = 2, BackoffSMin = 0.1, BackoffSMax = 1.5;

        private readonly Uri _url;
        private readonly ClientOptions _options;
        private readonly Action<ServerMessage, double> _onMessage;
        private readonly Action<ConnectionLostException> _onLoss;
        private readonly Random _random = new(Guid.NewGuid().GetHashCode());
        private Task<string>? _token;
        private Connection? _connection;
        private ContentFilter? _content;
        private Welcome? _welcome;
        private bool _isWelcomed;
        private double _askedS; // When the oldest unanswered request was made.
        private double _pingAtS, _connectAtS, _backoffS;
        private double? _giveUpAtS;

        public Link(
            Uri url, ClientOptions options,
            Action<ServerMessage, double> onMessage, Action<ConnectionLostException> onLoss)
        {
            (_url, _options, _onMessage, _onLoss) = (url, options, onMessage, onLoss);
        }

        /// <summary>Why the link has ended permanently.</summary>
        public ConnectionLostException? End { get; private set; }

        // At a third of a timeout, two pings in a row may be late without either side timing out.
        private double HeartbeatS => Math.Min(
            HeartbeatSMax,
            Math.Min(_options.SilenceS, _welcome?.Limits?.IdleSMax ?? double.MaxValue) / 3);

        /// <summary>Discards the message while there is no connection.</summary>
        public void Send(ClientMessage message)
        {
            if (_isWelcomed) _connection?.Send(message);
        }

        public void Ping() => Send(new() { Ping = new() { ClientTimeS = MatchClock.NowS } });

        public void Poll()
        {
            if (End != null) return;
            if (_connection is not { } connection)
            {
                if (MatchClock.NowS >= _connectAtS) Connect();
                return;
            }
            var end = connection.End;
            for (int left = connection.WaitingCount; _connection == connection;)
            {
                if (_content!.TryTake(out var ready)) Handle(ready.Message, ready.ReceivedS);
                else if (left-- == 0) break;
                else if (!_content.Add(connection.Take())) Drop("the server refused its content");
            }
            if (_connection != connection) return;
            if (end != null) Drop(end);
            else KeepAlive(connection.LastReceivedS);
        }

        /// <summary>Call on recovery, so that the next drop gets the whole GiveUpS again.</summary>
        public void ResetBackoff() => (_giveUpAtS, _backoffS) = (null, 0);

        public void Drop(string why, Exception? cause = null) =>
            Drop(new ConnectionLostException(why, mayResume: true, cause));

        public void Drop(ConnectionLostException cause)
        {
            if (End != null) return;
            _connection?.Dispose();
            (_connection, _token, _isWelcomed) = (null, null, false);
            double nowS = MatchClock.NowS;
            _giveUpAtS ??= nowS + _options.GiveUpS;
            if (!cause.MayResume || _welcome == null || nowS >= _giveUpAtS) End = cause;
            _backoffS = Math.Clamp(2 * _backoffS, BackoffSMin, BackoffSMax);
            _connectAtS = nowS + _backoffS * (1 + _random.NextDouble()) / 2;
            _onLoss(cause);
        }

        public void Dispose() =>
            Drop(new ConnectionLostException("the client was closed", mayResume: false));

        private void Connect()
        {
            if (TakeToken() is not { } token || End != null) return;
            var hello = new Hello
            {
                ProtocolVersion = ProtocolVersion,
                PlayerName = _options.Name,
                Token = token,
                ResumeKey = _welcome?.ResumeKey ?? _options.ResumeKey,
                Encoding = _options.Compact ? Encoding.Compact : Encoding.Plain,
                OmitContent = _options.ContentCache != null,
            };
            _connection = new Connection(_url, _options.TrustedCertificate);
            _connection.Send(new() { Hello = hello });
            _content = new ContentFilter(_options.ContentCache, _connection.Send);
            _askedS = MatchClock.NowS;
        }

        /// <summary>Returns null until the token has come.</summary>
        private string? TakeToken()
        {
            if (_options.GetToken == null) return _options.Token;
            try
            {
                if (_token == null) (_askedS, _token) = (MatchClock.NowS, _options.GetToken());
                if (_token.IsCompleted) return _token.GetAwaiter().GetResult() ?? "";
                if (MatchClock.NowS - _askedS > Math.Max(_options.GiveUpS, _options.SilenceS))
                {
                    Drop("GetToken gave no token within GiveUpS");
                }
            }
            catch (Exception error)
            {
                Drop("GetToken failed", error);
            }
            return null;
        }

        private void Handle(ServerMessage message, double receivedS)
        {
            if (message.Welcome != null) (_welcome, _isWelcomed) = (message.Welcome, true);
            _onMessage(message, receivedS);
        }

        // Silence counts from a ping, so that a long frame or a suspended program is no timeout.
        private void KeepAlive(double lastReceivedS)
        {
            double nowS = MatchClock.NowS;
            if (lastReceivedS < _askedS && nowS - _askedS > _options.SilenceS)
            {
                Drop("the server did not answer within SilenceS");
            }
            else if (nowS >= _pingAtS)
            {
                if (lastReceivedS >= _askedS) _askedS = nowS;
                _pingAtS = nowS + HeartbeatS;
                Ping();
            }
        }
    }
}
