#nullable enable

using Broadside.V1;
using UnityEngine;

namespace Broadside
{
    /// <summary>
    /// Converts between Broadside's right-handed axes and Unity's left-handed ones, by mirroring
    /// X. In both, +Y is up and a model's bow is +Z.
    /// </summary>
    public static class UnityAxes
    {
        /// <summary>Converts a point or a velocity, in the world's frame or a ship's.</summary>
        public static Vector3 ToUnity(this Point p) => new((float)-p.X, (float)p.Y, (float)p.Z);

        public static Vector3 ToUnity(this Vec3? v) => ((Point)v).ToUnity();

        public static Point ToBroadside(this Vector3 v) => new(-v.x, v.y, v.z);

        public static Quaternion UnityRotation(this Ship ship) =>
            Quaternion.Euler((float)ship.PitchDeg, (float)-ship.YawDeg, (float)-ship.RollDeg);

        /// <summary>The local rotation of a turret that is a child of the ship.</summary>
        public static Quaternion UnityTurretRotation(this Ship ship, int turret) =>
            Quaternion.Euler(0, (float)-ship.TurretTurnDeg(turret), 0);

        /// <summary>Makes a director's pose from a transform's position and eulerAngles.</summary>
        public static V1.Pose ToPose(Vector3 position, Vector3 eulerAngles) => new()
        {
            PositionM = position.ToBroadside(),
            PitchDeg = Mathf.DeltaAngle(0, eulerAngles.x),
            YawDeg = Mathf.DeltaAngle(0, -eulerAngles.y),
            RollDeg = Mathf.DeltaAngle(0, -eulerAngles.z),
        };
    }
}
