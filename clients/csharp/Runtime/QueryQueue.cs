#nullable enable

using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Broadside.V1;
using Pending = System.Threading.Tasks.TaskCompletionSource<Broadside.V1.Answer>;

namespace Broadside
{
    /// <summary>Sends queries within the server's limits, and again after a drop.</summary>
    internal sealed class QueryQueue
    {
        // One answer can fill a quarter of the server's outbox for a client.
        private const int SentMax = 2;

        private readonly List<(Query Query, Pending Answer)> _waiting = new(), _sent = new();
        private readonly Link _link;
        private readonly Callbacks _callbacks;
        private uint _lastId;
        private double _perS, _busyUntilS;

        public QueryQueue(Link link, Callbacks callbacks)
        {
            (_link, _callbacks) = (link, callbacks);
        }

        public Task<Answer> Add(Query query)
        {
            if (_link.End != null) return Task.FromException<Answer>(_link.End);
            var answer = new Pending();
            query.QueryId = ++_lastId;
            _waiting.Add((query, answer));
            SendDue();
            return answer.Task;
        }

        // Each query reserves 1 / perS seconds, and up to one second may be reserved ahead.
        public void SendDue()
        {
            while (_perS > 0 && _sent.Count < SentMax && _waiting.Count > 0)
            {
                double nowS = MatchClock.NowS;
                double reservedS = Math.Max(_busyUntilS - nowS, 0) + 1 / _perS;
                if (reservedS > Math.Max(1, 1 / _perS)) return;
                _busyUntilS = nowS + reservedS;
                _link.Send(new() { Query = _waiting[0].Query });
                _sent.Add(_waiting[0]);
                _waiting.RemoveAt(0);
            }
        }

        public void Receive(Answer answer)
        {
            int index = _sent.FindIndex(each => each.Query.QueryId == answer.QueryId);
            if (index < 0) return;
            var asked = _sent[index];
            _sent.RemoveAt(index);
            switch (answer.Refusal)
            {
                case Refusal.Unspecified:
                    _callbacks.Resolve(asked.Answer, answer);
                    break;
                case Refusal.TooManyQueries:
                    _waiting.Insert(0, asked);
                    _busyUntilS = MatchClock.NowS + 1 + 1 / _perS;
                    break;
                default:
                    _callbacks.Reject(asked.Answer, new RefusedException(answer.Refusal));
                    break;
            }
        }

        public void Pause()
        {
            _waiting.InsertRange(0, _sent);
            _sent.Clear();
            _perS = 0;
        }

        public void Resume(Limits limits) =>
            _perS = Math.Min(limits.QueriesPerSMax, 0.2 * limits.MessagesPerSMax);

        public void Fail(Exception cause)
        {
            foreach (var (_, answer) in _waiting) _callbacks.Reject(answer, cause);
            _waiting.Clear();
        }
    }
}
