#nullable enable

using System;
using Broadside.V1;

namespace Broadside
{
    /// <summary>A point or a velocity in Broadside's axes. It converts to and from Vec3.</summary>
    public readonly struct Point
    {
        public Point(double x, double y, double z)
        {
            (X, Y, Z) = (x, y, z);
        }

        public double X { get; }
        public double Y { get; }
        public double Z { get; }
        public double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        internal double LevelLength => Math.Sqrt(X * X + Z * Z);

        public static implicit operator Point(Vec3? v) => v == null ? default : new(v.X, v.Y, v.Z);

        public static implicit operator Vec3(Point p) => new() { X = p.X, Y = p.Y, Z = p.Z };

        public static Point operator +(Point a, Point b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static Point operator -(Point a, Point b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static Point operator *(Point a, double k) => new(a.X * k, a.Y * k, a.Z * k);

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
