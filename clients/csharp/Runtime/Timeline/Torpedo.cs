#nullable enable

using System;
using Broadside.V1;

namespace Broadside
{
    /// <summary>One torpedo's straight run, from where the client first learned of it.</summary>
    public sealed class Torpedo
    {
        internal Torpedo(TorpedoSeen seen, double seenS)
        {
            (Seen, SeenS) = (seen, seenS);
        }

        public TorpedoSeen Seen { get; }
        public double SeenS { get; }
        public TorpedoEnded? Ended { get; internal set; }

        /// <summary>When it ended, or infinity while that is not known.</summary>
        public double EndS { get; internal set; } = double.PositiveInfinity;

        public Point PositionM(double timeS) =>
            Seen.FromM + (Point)Seen.VelocityMps * (Math.Min(timeS, EndS) - SeenS);

        /// <summary>Where a torpedo meets a target that holds its course, if it can.</summary>
        public static Point? InterceptM(
            Point fromM, double speedMps, Point targetM, Point targetMps)
        {
            double xM = targetM.X - fromM.X, zM = targetM.Z - fromM.Z;
            double rangeM2 = xM * xM + zM * zM, opening = xM * targetMps.X + zM * targetMps.Z;
            double excess = speedMps * speedMps - Math.Pow(targetMps.LevelLength, 2);
            double root = Math.Sqrt(opening * opening + rangeM2 * excess);
            if (double.IsNaN(root) || root <= opening) return null;
            double runS = rangeM2 / (root - opening);
            return new Point(targetM.X + targetMps.X * runS, 0, targetM.Z + targetMps.Z * runS);
        }
    }
}
