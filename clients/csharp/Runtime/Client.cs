#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Broadside.V1;
using Reply = System.Threading.Tasks.TaskCompletionSource<Broadside.V1.ServerMessage>;

namespace Broadside
{
    public enum ClientStatus { Connecting, Connected, Reconnecting, Closed }

    /// <summary>
    /// A client of one server. After a drop, it reconnects and resumes its match. Use it from one
    /// thread, and call Poll once a frame: events are raised and tasks complete only there.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        private readonly Callbacks _callbacks = new();
        private readonly ClientOptions _options;
        private readonly Link _link;
        private readonly QueryQueue _queries;
        private readonly TaskCompletionSource<Welcome> _welcomed = new();
        private readonly List<(ClientMessage Request, Reply Reply)> _calls = new();
        private (Join Request, TaskCompletionSource<Match> Match)? _joining;
        private bool _isResuming, _isPolling, _isJoinRepeated;

        /// <summary>Requests may be made at once, and wait for the connection.</summary>
        /// <param name="url">Its scheme is tcp, tls, ws or wss.</param>
        /// <param name="options">It is copied.</param>
        public Client(string url, ClientOptions? options = null)
        {
            if (!Uri.TryCreate(url, UriKind.Absolute, out var uri) || uri.Port <= 0
                || uri.Scheme is not ("tcp" or "tls" or "ws" or "wss"))
            {
                throw new ArgumentException(
                    $"\"{url}\" is not like tcp://HOST:PORT, tls://HOST:PORT, ws://HOST:PORT/ws "
                    + "or wss://HOST:PORT/ws", nameof(url));
            }
            _options = (options ?? new()).CheckedCopy();
            _link = new Link(uri, _options, Receive, HandleLoss);
            _queries = new QueryQueue(_link, _callbacks);
        }

        public ClientStatus Status { get; private set; }

        /// <summary>Why the client is reconnecting or closed.</summary>
        public ConnectionLostException? Error { get; private set; }

        /// <summary>The server's rates, limits and content. It is null until connected.</summary>
        public Welcome? Welcome { get; private set; }

        /// <summary>Completes with the first welcome, or fails with the reason for none.</summary>
        public Task<Welcome> Welcomed => _welcomed.Task;

        /// <summary>The match that was last joined.</summary>
        public Match? Match { get; private set; }

        private Match? LiveMatch => Match is { IsOver: false } ? Match : null;

        /// <summary>
        /// Handles what has arrived, and never waits. If a handler throws, so does this, and the
        /// next call continues from there.
        /// </summary>
        public void Poll()
        {
            if (_isPolling) throw new InvalidOperationException("a handler may not call Poll");
            _isPolling = true;
            try
            {
                _callbacks.Run();
                _link.Poll();
                _queries.SendDue();
                LiveMatch?.Orders.SendDue();
                _callbacks.Run();
            }
            finally
            {
                _isPolling = false;
            }
        }

        /// <summary>Closes the connection, and fails the requests that still wait.</summary>
        public void Dispose()
        {
            _link.Dispose();
            if (!_isPolling) Poll();
        }

        /// <summary>Completes once the client has the match's whole state.</summary>
        /// <param name="request">By default, as a player in any public match.</param>
        public Task<Match> Join(Join? request = null)
        {
            if (_link.End != null) return Task.FromException<Match>(_link.End);
            if (_joining != null || LiveMatch != null)
            {
                return Task.FromException<Match>(new RefusedException(Refusal.AlreadyJoined));
            }
            request = request?.Clone() ?? new();
            if (request.Role == Role.Unspecified) request.Role = Role.Player;
            (_joining, _isJoinRepeated) = ((request, new()), false);
            if (Status == ClientStatus.Connected) _link.Send(new() { Join = request });
            return _joining.Value.Match.Task;
        }

        /// <summary>Returns to the seat of this token or ResumeKey, and takes no new one.</summary>
        public Task<Match> Rejoin(uint matchId) =>
            Join(new() { MatchId = matchId, Resume = new() });

        /// <summary>Gives the match's id. It fails if the connection drops meanwhile.</summary>
        public async Task<uint> CreateMatch(CreateMatch? request = null)
        {
            var reply = await Call(new() { CreateMatch = request?.Clone() ?? new() });
            var refusal = reply.MatchCreated.Refusal;
            return refusal == Refusal.Unspecified
                ? reply.MatchCreated.MatchId : throw new RefusedException(refusal);
        }

        /// <summary>Lists all running matches, oldest first.</summary>
        public async Task<List<MatchInfo>> ListMatches()
        {
            var matches = new List<MatchInfo>();
            for (bool more = true; more;)
            {
                uint afterId = matches.LastOrDefault()?.MatchId ?? 0;
                var reply = await Call(new() { ListMatches = new() { AfterMatchId = afterId } });
                matches.AddRange(reply.MatchList.Matches);
                more = reply.MatchList.More;
            }
            return matches;
        }

        /// <summary>Sends any of the schema's queries, within the server's limits.</summary>
        public Task<Answer> Ask(Query query) => query.KindCase == Query.KindOneofCase.None
            ? throw new ArgumentException("the query is empty", nameof(query))
            : _queries.Add(query.Clone());

        public async Task<AimAnswer> Ask(AimQuery aim) => (await Ask(new Query { Aim = aim })).Aim;

        private Task<ServerMessage> Call(ClientMessage request)
        {
            if (_link.End != null) return Task.FromException<ServerMessage>(_link.End);
            var reply = new Reply();
            _calls.Add((request, reply));
            if (Status == ClientStatus.Connected) _link.Send(request);
            return reply.Task;
        }

        private void Receive(ServerMessage message, double receivedS)
        {
            switch (message.KindCase)
            {
                case ServerMessage.KindOneofCase.Welcome:
                    Welcome = message.Welcome;
                    _callbacks.Resolve(_welcomed, Welcome);
                    _isResuming = LiveMatch != null;
                    if (_isResuming) _link.Send(new() { Join = Match!.ResumeRequest() });
                    else SendWaiting();
                    break;
                case ServerMessage.KindOneofCase.MatchList when _calls.Count > 0:
                case ServerMessage.KindOneofCase.MatchCreated when _calls.Count > 0:
                    _callbacks.Resolve(_calls[0].Reply, message);
                    _calls.RemoveAt(0);
                    break;
                case ServerMessage.KindOneofCase.Answer:
                    if (message.Answer.ContentChanged) _callbacks.Add(RaiseContentChanged);
                    _queries.Receive(message.Answer);
                    break;
                case ServerMessage.KindOneofCase.Joined:
                    HandleJoined(message.Joined);
                    break;
                case ServerMessage.KindOneofCase.JoinRefused:
                    HandleRefusal(new RefusedException(message.JoinRefused.Refusal));
                    break;
                default:
                    if (LiveMatch is not { } match) break;
                    match.Receive(message, receivedS);
                    _callbacks.Add(() => Raise(message));
                    break;
            }
            _callbacks.Run();
        }

        private void HandleJoined(Joined joined)
        {
            if (_isResuming)
            {
                LiveMatch?.Enter(joined, Welcome!);
                SendWaiting();
            }
            else if (_joining is var (_, ready))
            {
                _joining = null;
                _link.ResetBackoff();
                Match = new Match(_link, _callbacks, _options.KeepS, ready, Raise);
                Match.Enter(joined, Welcome!);
            }
        }

        private void HandleRefusal(RefusedException refused)
        {
            if ((_isResuming || _isJoinRepeated)
                && refused.Refusal is Refusal.Draining or Refusal.TooManyResumes)
            {
                _link.Drop(refused.Message);
            }
            else if (_isResuming)
            {
                LiveMatch?.End(refused);
                SendWaiting();
            }
            else if (_joining is var (_, ready))
            {
                _joining = null;
                _link.ResetBackoff();
                _callbacks.Reject(ready, refused);
            }
        }

        private void SendWaiting()
        {
            _isResuming = false;
            foreach (var (request, _) in _calls) _link.Send(request);
            if (_joining is var (join, _)) _link.Send(new() { Join = join });
            else _link.ResetBackoff();
            _queries.Resume(Welcome!.Limits);
            if (Status == ClientStatus.Reconnecting) _callbacks.Add(RaiseContentChanged);
            SetStatus(ClientStatus.Connected, null);
        }

        private void HandleLoss(ConnectionLostException cause)
        {
            bool isFinal = _link.End != null, wasConnected = Status == ClientStatus.Connected;
            SetStatus(isFinal ? ClientStatus.Closed : ClientStatus.Reconnecting, cause);
            _isJoinRepeated |= wasConnected && _joining != null;
            _queries.Pause();
            LiveMatch?.Orders.Pause();
            foreach (var call in _calls.ToArray())
            {
                // To send a CreateMatch again could create a second match.
                if (!isFinal && !(wasConnected && call.Request.CreateMatch != null)) continue;
                _callbacks.Reject(call.Reply, cause);
                _calls.Remove(call);
            }
            if (!isFinal) return;
            _callbacks.Reject(_welcomed, cause);
            _queries.Fail(cause);
            if (_joining is var (_, ready)) _callbacks.Reject(ready, cause);
            LiveMatch?.End(cause);
        }

        private void SetStatus(ClientStatus status, ConnectionLostException? error)
        {
            if (status != Status) _callbacks.Add(() => StatusChanged?.Invoke(status));
            (Status, Error) = (status, error);
        }
    }
}
