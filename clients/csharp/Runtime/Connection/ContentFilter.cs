#nullable enable

using System;
using System.Collections.Generic;
using Broadside.V1;
using Google.Protobuf;

namespace Broadside
{
    /// <summary>
    /// Puts the content back into the welcome and the joined of a connection that left it out.
    /// Messages wait here, in order, while content that the cache lacks is fetched.
    /// </summary>
    internal sealed class ContentFilter
    {
        private const uint QueryId = uint.MaxValue;

        private readonly Queue<(ServerMessage Message, double ReceivedS)> _waiting = new();
        private readonly IDictionary<string, byte[]>? _cache;
        private readonly Action<ClientMessage> _send;
        private string _welcomeHash = "";
        private string? _missingHash;
        private Content? _fetched;

        public ContentFilter(IDictionary<string, byte[]>? cache, Action<ClientMessage> send)
        {
            (_cache, _send) = (cache, send);
        }

        /// <summary>Returns false if the message refuses the query for content.</summary>
        public bool Add((ServerMessage Message, double ReceivedS) received)
        {
            if (_missingHash is not { } hash || received.Message.Answer?.QueryId != QueryId)
            {
                _waiting.Enqueue(received);
                return true;
            }
            byte[]? data = received.Message.Answer.Content?.Data.ToByteArray();
            if (data == null || (_fetched = Parse(data)) == null) return false;
            _missingHash = null;
            _cache![hash] = data;
            return true;
        }

        public bool TryTake(out (ServerMessage Message, double ReceivedS) ready) =>
            _waiting.TryPeek(out ready) && _missingHash == null && Complete(ready.Message)
            && _waiting.TryDequeue(out ready);

        private bool Complete(ServerMessage message)
        {
            if (_cache == null) return true;
            if (message.Welcome is { Content: null } welcome)
            {
                _welcomeHash = welcome.ContentHash;
                return (welcome.Content = Find(welcome.ContentHash)) != null;
            }
            return message.Joined is not { Content: null } joined
                || joined.ContentHash.Length == 0 || joined.ContentHash == _welcomeHash
                || (joined.Content = Find(joined.ContentHash)) != null;
        }

        /// <summary>Asks the server if the entry is missing or does not parse.</summary>
        private Content? Find(string hash)
        {
            var content = _fetched
                ?? (_cache!.TryGetValue(hash, out var data) ? Parse(data) : null);
            _fetched = null;
            if (content != null) return content;
            _missingHash = hash;
            var query = new Query { QueryId = QueryId, Content = new() { ContentHash = hash } };
            _send(new() { Query = query });
            return null;
        }

        private static Content? Parse(byte[]? data)
        {
            try
            {
                return data?.Length > 0 ? Content.Parser.ParseFrom(data) : null;
            }
            catch (InvalidProtocolBufferException)
            {
                return null;
            }
        }
    }
}
