#nullable enable

using System;
using Broadside.V1;

namespace Broadside
{
    /// <summary>A ship at one time. Roll applies first, then pitch, then yaw.</summary>
    public readonly struct Ship
    {
        private readonly ShipState _next;
        private readonly double _share, _afterS;

        /// <summary>Interpolates between two states, and then extrapolates by afterS.</summary>
        internal Ship(ShipState state, ShipState next, double share, double afterS)
        {
            (State, _next, _share, _afterS) = (state, next, share, afterS);
        }

        /// <summary>The preceding snapshot's state, for what is not interpolated.</summary>
        public ShipState State { get; }

        public uint Id => State.ShipId;

        public Point PositionM => VelocityMps * _afterS
            + new Point(Mix(State.XM, _next.XM), Mix(State.YM, _next.YM), Mix(State.ZM, _next.ZM));

        public Point VelocityMps =>
            new(Mix(State.VxMps, _next.VxMps), 0, Mix(State.VzMps, _next.VzMps));

        public double YawDeg => MixDeg(State.YawDeg, _next.YawDeg) + State.YawRateDps * _afterS;
        public double PitchDeg => MixDeg(State.PitchDeg, _next.PitchDeg);
        public double RollDeg => MixDeg(State.RollDeg, _next.RollDeg);
        public int TurretCount => State.TurretTurnDdeg.Count;

        /// <summary>A turret's turn from rest.</summary>
        public double TurretTurnDeg(int turret)
        {
            var next = turret < _next.TurretTurnDdeg.Count ? _next : State;
            return MixDeg(State.TurretTurnDdeg[turret] / 10.0, next.TurretTurnDdeg[turret] / 10.0);
        }

        public Point WorldFromShip(Point pointM)
        {
            var (x, y, z) = (pointM.X, pointM.Y, pointM.Z);
            (x, y) = Turn(x, y, RollDeg);
            (y, z) = Turn(y, z, PitchDeg);
            (z, x) = Turn(z, x, YawDeg);
            return PositionM + new Point(x, y, z);
        }

        public Point ShipFromWorld(Point pointM)
        {
            var offsetM = pointM - PositionM;
            var (x, y, z) = (offsetM.X, offsetM.Y, offsetM.Z);
            (z, x) = Turn(z, x, -YawDeg);
            (y, z) = Turn(y, z, -PitchDeg);
            (x, y) = Turn(x, y, -RollDeg);
            return new Point(x, y, z);
        }

        private double Mix(double a, double b) => a + (b - a) * _share;

        private double MixDeg(double a, double b) => a + Math.IEEERemainder(b - a, 360) * _share;

        private static (double, double) Turn(double a, double b, double angleDeg)
        {
            double angleRad = angleDeg * Math.PI / 180;
            double cos = Math.Cos(angleRad), sin = Math.Sin(angleRad);
            return (a * cos - b * sin, a * sin + b * cos);
        }
    }
}
