#nullable enable

using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Broadside.V1;
using Google.Protobuf;

namespace Broadside
{
    /// <summary>A match that a client is in.</summary>
    public sealed class Match
    {
        // Allows for messages that come a little later than the shortest round trip suggests.
        private const double JitterS = 0.02;
        // DrawTimeS pauses if the clock steps back by less than this, so no event is drawn twice.
        private const double HoldSMax = 0.5;

        private readonly Link _link;
        private readonly Callbacks _callbacks;
        private readonly double _keepS;
        private readonly Action<Event> _raise;
        private readonly Dictionary<uint, PlayerStatus> _players = new();
        private readonly TaskCompletionSource<MatchEnded?> _ended = new();
        private TaskCompletionSource<Match>? _ready;
        private MatchClock _clock = new();
        private Recap? _recap;
        private ulong _nextNumber;
        private double _flushS, _drawnS;

        internal Match(
            Link link, Callbacks callbacks, double keepS,
            TaskCompletionSource<Match> ready, Action<Event> raise)
        {
            (_link, _callbacks, _keepS, _ready, _raise) = (link, callbacks, keepS, ready, raise);
            Orders = new OrderQueue(link, callbacks);
        }

        public Joined Joined { get; private set; } = new();

        /// <summary>The ships and shells that this match uses.</summary>
        public Content Content { get; private set; } = new();

        /// <summary>The seat's ship, or 0. It changes if a director respawns the seat.</summary>
        public uint ShipId { get; private set; }

        /// <summary>The players, by seat. Only a director is told of them.</summary>
        public IReadOnlyDictionary<uint, PlayerStatus> Players => _players;

        /// <summary>It is replaced if the server no longer has what a drop missed.</summary>
        public Timeline Timeline { get; private set; } = new();

        /// <summary>How many events were missed in that way.</summary>
        public ulong LostEvents { get; private set; }

        public bool IsOver { get; private set; }

        /// <summary>Why the match was lost: a refused resume, or a closed client.</summary>
        public Exception? Error { get; private set; }

        /// <summary>Gives the ending, or null if the client left or lost the match.</summary>
        public Task<MatchEnded?> Ended => _ended.Task;

        /// <summary>The match time on the server now.</summary>
        public double TimeS => ClockS ?? Timeline.EndS;

        /// <summary>The time to draw: the latest whose events and snapshots have arrived.</summary>
        public double DrawTimeS
        {
            get
            {
                double timeS = ClockS - DelayS ?? Timeline.EndS;
                if (timeS > _drawnS || timeS < _drawnS - HoldSMax) _drawnS = timeS;
                return _drawnS;
            }
        }

        /// <summary>The shortest recent round trip, or 0 before the first.</summary>
        public double RoundTripS => _clock.RoundTripS;

        internal OrderQueue Orders { get; }

        private double? ClockS =>
            IsOver || Joined.Settings.Kind == MatchKind.Stepped ? null : _clock.TimeS;

        private double DelayS => _flushS + 1 / Joined.Settings.TickHz + RoundTripS / 2 + JitterS;

        /// <summary>
        /// Gives any order of the schema. The result may be a refusal. It is null if a newer order
        /// replaced this one while it waited, if a drop lost the result, or if the match is over.
        /// </summary>
        public Task<OrderResult?> Order(Order order)
        {
            if (order.KindCase == V1.Order.KindOneofCase.None)
            {
                throw new ArgumentException("the order is empty", nameof(order));
            }
            return IsOver ? Task.FromResult<OrderResult?>(null) : Orders.Add(order.Clone());
        }

        public Task<OrderResult?> Steer(double throttle, double rudder) =>
            Order(new() { Steer = new() { Throttle = throttle, Rudder = rudder } });

        public Task<OrderResult?> Aim(Point pointM, uint battery = 0) =>
            Order(new() { Aim = new() { AimPointM = pointM, Battery = battery } });

        /// <summary>Aims, and fires the turrets or tubes that are loaded and on target.</summary>
        public Task<OrderResult?> Fire(Point pointM, uint battery = 0, string shellType = "") =>
            Order(new()
            {
                Fire = new() { AimPointM = pointM, Battery = battery, ShellType = shellType },
            });

        public Task<OrderResult?> Repair() => Order(new() { Repair = new() });

        public Task<OrderResult?> UseConsumable(string name) =>
            Order(new() { UseConsumable = new() { Name = name } });

        /// <summary>Gives a director's batch, with a result for each directive.</summary>
        public Task<OrderResult?> Direct(params Directive[] directives) => Step(0, directives);

        /// <summary>
        /// Gives a batch and runs a stepped match. The step's events follow its result, and end
        /// with a snapshot.
        /// </summary>
        public Task<OrderResult?> Step(uint ticks, params Directive[] directives) =>
            Order(new() { Direct = new() { StepTicks = ticks, Directives = { directives } } });

        /// <summary>A note that is sent while the client reconnects is lost.</summary>
        public void SendNote(byte[] payload, uint seatId = 0, uint team = 0)
        {
            var bytes = ByteString.CopyFrom(payload);
            var note = new Note { Payload = bytes, SeatId = seatId, Team = team };
            if (!IsOver) _link.Send(new() { Note = note });
        }

        public void Leave()
        {
            if (IsOver) return;
            _link.Send(new() { Leave = new() });
            End(null);
        }

        internal void End(Exception? error)
        {
            (IsOver, Error) = (true, error);
            Orders.End();
            if (_ready != null && error != null) _callbacks.Reject(_ready, error);
            else if (_ready != null) _callbacks.Resolve(_ready, this);
            _callbacks.Resolve(_ended, Timeline.Ending);
        }

        internal Join ResumeRequest()
        {
            ulong next = _recap == null ? _nextNumber : 0;
            var resume = new Resume { Epoch = Joined.Epoch, NextEventNumber = next };
            return new() { Role = Joined.Role, MatchId = Joined.MatchId, Resume = resume };
        }

        internal void Enter(Joined joined, Welcome welcome)
        {
            (Joined, ShipId) = (joined, joined.ShipId);
            Content = joined.Content ?? welcome.Content;
            _flushS = 1 / welcome.FlushHz;
            _players.Clear(); // The server sends them all again.
            _clock = new MatchClock();
            _recap = joined.Resumption == Resumption.Continued ? null : new Recap();
            _link.Ping();
            Orders.Resume(joined, welcome.Limits);
        }

        internal void Receive(ServerMessage message, double receivedS)
        {
            if (message.OrderResult != null) Orders.Receive(message.OrderResult);
            if (message.Recap != null) _recap?.MergeFrom(message.Recap);
            if (message.EventBatch != null) Receive(message.EventBatch);
            if (message.Snapshot != null) Receive(message.Snapshot);
            if (message.PlayerStatus is { } player)
            {
                if (player.HasLostSeat) _players.Remove(player.SeatId);
                else _players[player.SeatId] = player;
            }
            if (message.Pong is { } pong && pong.MatchId == Joined.MatchId)
            {
                _clock.Add(pong.ClientTimeS, pong.TimeS, receivedS);
            }
        }

        private void Receive(EventBatch batch)
        {
            CloseRecap();
            ulong number = batch.FirstNumber;
            foreach (var each in batch.Events)
            {
                if (number >= _nextNumber)
                {
                    SkipTo(number);
                    _nextNumber++;
                    Add(each);
                }
                number++;
            }
        }

        private void Receive(Snapshot snapshot)
        {
            CloseRecap();
            Timeline.Add(snapshot);
            Timeline.ForgetBefore(snapshot.TimeS - _keepS);
            if (_ready != null) _callbacks.Resolve(_ready, this);
            _ready = null;
            if (Timeline.Ending != null) End(null);
        }

        private void CloseRecap()
        {
            if (_recap == null) return;
            SkipTo(_recap.NextEventNumber);
            Timeline = new Timeline();
            foreach (var each in _recap.Events) Add(each);
            _recap = null;
        }

        private void SkipTo(ulong number)
        {
            if (_nextNumber != 0 && number > _nextNumber) LostEvents += number - _nextNumber;
            _nextNumber = number;
        }

        private void Add(Event e)
        {
            if (e.KindCase == Event.KindOneofCase.None) return;
            if (Joined.SeatId != 0 && e.ShipJoined?.SeatId == Joined.SeatId)
            {
                ShipId = Math.Max(ShipId, e.ShipJoined.ShipId);
            }
            Timeline.Add(e);
            _raise(e);
        }
    }
}
