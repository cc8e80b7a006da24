#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Broadside.V1;
using Google.Protobuf;
using Google.Protobuf.Collections;
using WireType = Google.Protobuf.WireFormat.WireType;

namespace Broadside
{
    /// <summary>
    /// Turns the compact messages of one connection into plain ones, as docs/compact.md describes.
    /// </summary>
    public sealed class CompactDecoder
    {
        private const int ZeroRunMax = 16, RateTicks = 64, SlotsPerList = 8;
        // Counts fields and the bytes of names. It is far above what a server sends.
        private const long WorkMax = 64 << 20;

        private readonly List<byte[]> _names = new() { Array.Empty<byte>() };
        private readonly SortedDictionary<long, List<(long Value, long Rate)>> _ships = new();
        private readonly List<byte> _row = new();
        private CompactLayout _layout = new();
        private long _tick, _workLeft;
        private double _tickHz;

        /// <summary>Takes every message in order. Returns null for a list of names.</summary>
        /// <exception cref="InvalidDataException">The message is malformed.</exception>
        public ServerMessage? Decode(ServerMessage message)
        {
            _workLeft = WorkMax;
            _layout = message.Welcome?.CompactLayout ?? _layout;
            if (message.CompactEvents is { } events) return DecodeEvents(events);
            if (message.CompactSnapshot is { } snapshot) return DecodeSnapshot(snapshot);
            if (message.CompactNames is not { } names) return message;
            Require(names.Kept < _names.Count);
            _names.RemoveRange(1 + (int)names.Kept, _names.Count - 1 - (int)names.Kept);
            _names.AddRange(names.Names.Select(name => System.Text.Encoding.UTF8.GetBytes(name)));
            return null;
        }

        private ServerMessage DecodeEvents(CompactEvents compact)
        {
            var previous = new Dictionary<long, long>();
            long next = 0, zeros = 0;
            Func<long, long> take = slot =>
            {
                long change = zeros > 0 ? zeros : At(compact.Changes, next++);
                if (change > ZeroRunMax) change -= ZeroRunMax;
                else if (change > 0) (zeros, change) = (change - 1, 0);
                return previous[slot] = previous.GetValueOrDefault(slot) + change;
            };
            var events = new List<Event>();
            while (events.Count < compact.Count)
            {
                events.Add(ReadRow(Event.Parser, _layout.Event, take));
            }
            ulong number = compact.Number;
            return compact.IsRecap
                ? new() { Recap = new() { Events = { events }, NextEventNumber = number } }
                : new() { EventBatch = new() { Events = { events }, FirstNumber = number } };
        }

        private ServerMessage DecodeSnapshot(CompactSnapshot compact)
        {
            if (compact.IsKeyframe)
            {
                _ships.Clear();
                _tickHz = compact.TickHz;
            }
            Require(_tickHz > 0);
            foreach (uint shipId in compact.GoneIds) _ships.Remove(shipId);
            foreach (var columns in _ships.Values)
            {
                for (int index = 0; index < columns.Count; index++)
                {
                    var (value, rate) = columns[index];
                    value += rate * compact.Tick / RateTicks - rate * _tick / RateTicks;
                    columns[index] = (value, rate);
                }
            }
            _tick = compact.Tick;
            Correct(compact.Changes);

            var snapshot = new Snapshot { Tick = compact.Tick, TimeS = compact.Tick / _tickHz };
            foreach (var columns in _ships.Values)
            {
                int next = 0;
                snapshot.Ships.Add(ReadRow(
                    ShipState.Parser, _layout.Ship,
                    _ => next < columns.Count ? columns[next++].Value : 0));
            }
            return new() { Snapshot = snapshot };
        }

        private void Correct(RepeatedField<long> changes)
        {
            for (long next = 0; next < changes.Count;)
            {
                long shipId = At(changes, next++);
                if (!_ships.TryGetValue(shipId, out var columns)) _ships[shipId] = columns = new();
                for (long count = At(changes, next++), index = 0; count > 0; count--, index++)
                {
                    index += At(changes, next++);
                    while (columns.Count <= index)
                    {
                        Spend(32);
                        columns.Add((0, 0));
                    }
                    var (value, rate) = At(columns, index);
                    columns[(int)index] = (value + At(changes, next++), rate + At(changes, next++));
                }
            }
        }

        private T ReadRow<T>(
            MessageParser<T> parser, RepeatedField<CompactField> fields, Func<long, long> take)
            where T : IMessage<T>
        {
            Spend(32);
            _row.Clear();
            ReadAll(fields, take, 0);
            return parser.ParseFrom(_row.ToArray());
        }

        private void ReadAll(RepeatedField<CompactField> fields, Func<long, long> take, long item)
        {
            for (int each = 0; each < fields.Count; each++) Read(fields[each], take, item, false);
        }

        /// <summary>A 0 is written only where its presence counts: in a list or a choice.</summary>
        private void Read(CompactField field, Func<long, long> take, long item, bool isSet)
        {
            Spend(1);
            if (field.Type == CompactType.Message)
            {
                WriteTag(field, WireType.LengthDelimited);
                int start = _row.Count;
                ReadAll(field.Fields, take, item);
                InsertVarint(start, (ulong)(_row.Count - start));
                return;
            }
            long n = take(field.Slot + item % SlotsPerList);
            if (n == 0 && !isSet) return;
            switch (field.Type)
            {
                case CompactType.Choice:
                    if (n != 0) Read(At(field.Fields, n - 1), take, item, true);
                    break;
                case CompactType.List:
                    for (long i = 0; i < n; i++) Read(At(field.Fields, 0), take, i, true);
                    break;
                case CompactType.Name:
                    byte[] name = At(_names, n);
                    Spend(name.Length);
                    WriteTag(field, WireType.LengthDelimited);
                    InsertVarint(_row.Count, (ulong)name.Length);
                    _row.AddRange(name);
                    break;
                case CompactType.Unsigned:
                case CompactType.Signed:
                    n *= field.Scale;
                    if (field.Type == CompactType.Signed) n = (n << 1) ^ (n >> 63);
                    WriteTag(field, WireType.Varint);
                    InsertVarint(_row.Count, (ulong)n);
                    break;
                case CompactType.Float:
                    WriteTag(field, WireType.Fixed32);
                    WriteFixed(BitConverter.SingleToInt32Bits((float)((double)n / field.Scale)), 4);
                    break;
                case CompactType.Double:
                    WriteTag(field, WireType.Fixed64);
                    WriteFixed(BitConverter.DoubleToInt64Bits((double)n / field.Scale), 8);
                    break;
                default:
                    throw new InvalidDataException("a compact field has an unknown type");
            }
        }

        private void WriteTag(CompactField field, WireType type) =>
            InsertVarint(_row.Count, WireFormat.MakeTag((int)field.Number, type));

        private void InsertVarint(int index, ulong value)
        {
            for (; value >= 0x80; value >>= 7) _row.Insert(index++, (byte)(value | 0x80));
            _row.Insert(index, (byte)value);
        }

        private void WriteFixed(long bits, int bytes)
        {
            for (int each = 0; each < bytes; each++) _row.Add((byte)(bits >> (8 * each)));
        }

        private void Spend(long work) => Require((_workLeft -= work) >= 0);

        private static T At<T>(IList<T> items, long index)
        {
            Require(index >= 0 && index < items.Count);
            return items[(int)index];
        }

        private static void Require(bool condition)
        {
            if (!condition) throw new InvalidDataException("a compact message is malformed");
        }
    }
}
