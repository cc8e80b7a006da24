#nullable enable

using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Broadside.V1;
using Result = System.Threading.Tasks.TaskCompletionSource<Broadside.V1.OrderResult?>;

namespace Broadside
{
    /// <summary>
    /// Sends a match's orders within the server's limits, since a game may give one every frame.
    /// An order keeps its id when it is sent again, so it applies only once.
    /// </summary>
    internal sealed class OrderQueue
    {
        // A further order has no result, and is not sent.
        private const int WaitingMax = 1000;

        private readonly List<(Order Order, Result Result)> _waiting = new(), _sent = new();
        private readonly Link _link;
        private readonly Callbacks _callbacks;
        private uint _lastId;
        private bool _isPaused = true, _isDirector;
        private double _perS, _burst, _allowance, _refilledS;

        public OrderQueue(Link link, Callbacks callbacks)
        {
            (_link, _callbacks) = (link, callbacks);
        }

        public Task<OrderResult?> Add(Order order)
        {
            RemoveSuperseded(order);
            if (_waiting.Count >= WaitingMax) return Task.FromResult<OrderResult?>(null);
            order.OrderId = ++_lastId;
            var result = new Result();
            // A director has no limit on messages, and a stepped match runs as fast as it asks.
            if (_isDirector && _waiting.Count == 0) _allowance = _burst;
            _waiting.Add((order, result));
            SendDue();
            return result.Task;
        }

        public void SendDue()
        {
            double nowS = MatchClock.NowS;
            _allowance = Math.Min(_allowance + (nowS - _refilledS) * _perS, _burst);
            _refilledS = nowS;
            for (; !_isPaused && _waiting.Count > 0 && _allowance >= 1; _allowance--)
            {
                _link.Send(new() { Order = _waiting[0].Order });
                _sent.Add(_waiting[0]);
                _waiting.RemoveAt(0);
            }
        }

        public void Receive(OrderResult result)
        {
            int index = _sent.FindIndex(each => each.Order.OrderId == result.OrderId);
            if (index >= 0) Finish(_sent, index, result);
        }

        public void Pause()
        {
            _isPaused = true;
            _waiting.InsertRange(0, _sent);
            _sent.Clear();
        }

        public void Resume(Joined joined, Limits limits)
        {
            (_isPaused, _isDirector) = (false, joined.Role == Role.Director);
            _lastId = Math.Max(_lastId, joined.LastOrderId);
            ForgetUpTo(joined.LastOrderId);
            // The network may deliver two bursts within one tick, and queries and pings need a
            // share of the messages.
            _allowance = _burst = Math.Max(limits.OrdersPerTickMax / 2, 1);
            _perS = Math.Min(_burst * joined.Settings.TickHz, 0.75 * limits.MessagesPerSMax);
        }

        public void End()
        {
            Pause();
            ForgetUpTo(uint.MaxValue);
        }

        // An aim or a steer stays if another kind of order follows, because that may rely on it.
        private void RemoveSuperseded(Order newer)
        {
            if (newer.Aim == null && newer.Steer == null) return;
            for (int index = _waiting.Count - 1; index >= 0; index--)
            {
                var older = _waiting[index].Order;
                if (older.Aim == null && older.Steer == null) return;
                if (older.Aim?.Battery == newer.Aim?.Battery) Finish(_waiting, index, null);
            }
        }

        private void ForgetUpTo(uint id)
        {
            while (_waiting.Count > 0 && _waiting[0].Order.OrderId <= id) Finish(_waiting, 0, null);
        }

        private void Finish(List<(Order, Result Result)> orders, int index, OrderResult? result)
        {
            _callbacks.Resolve(orders[index].Result, result);
            orders.RemoveAt(index);
        }
    }
}
