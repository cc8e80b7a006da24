// A stand-in for the little of UnityEngine that the client and its sample use.
using System;
using System.Collections.Generic;
using N = System.Numerics;

namespace UnityEngine
{
    // These names are also in Broadside.V1, so code that confuses them must fail to compile.
    public sealed class Event { }
    public sealed class Ping { }
    public struct Pose { }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 operator +(Vector3 a, Vector3 b) =>
            new(a.x + b.x, a.y + b.y, a.z + b.z);
    }

    public struct Quaternion
    {
        private N.Quaternion _value;

        // Unity turns about Z, then X, then Y, as System.Numerics does.
        public static Quaternion Euler(float x, float y, float z) => new()
        {
            _value = N.Quaternion.CreateFromYawPitchRoll(
                y * Mathf.Deg2Rad, x * Mathf.Deg2Rad, z * Mathf.Deg2Rad),
        };

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var turned = N.Vector3.Transform(new(point.x, point.y, point.z), rotation._value);
            return new(turned.X, turned.Y, turned.Z);
        }
    }

    public struct Ray
    {
        public Vector3 origin, direction;

        public Vector3 GetPoint(float at) =>
            origin + new Vector3(direction.x * at, direction.y * at, direction.z * at);
    }

    public static class Mathf
    {
        public const float Deg2Rad = MathF.PI / 180;

        public static float DeltaAngle(float from, float to) => MathF.IEEERemainder(to - from, 360);
    }

    public static class Debug
    {
        public static void Log(object message) => Console.WriteLine(message);

        public static void LogError(object message) => Console.Error.WriteLine(message);
    }

    // The player holds W, D and the left button.
    public static class Input
    {
        public static Vector3 mousePosition => default;

        public static float GetAxisRaw(string axisName) => 1;

        public static bool GetMouseButton(int button) => button == 0;
    }

    public enum PrimitiveType { Cube }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeFieldAttribute : Attribute { }

    public sealed class GameObject
    {
        public readonly string name;
        public readonly Transform transform;

        public GameObject(string name) => (this.name, transform) = (name, new Transform(this));

        public static GameObject CreatePrimitive(PrimitiveType type) => new(type.ToString());
    }

    public sealed class Transform
    {
        public readonly GameObject gameObject;
        public readonly List<Transform> Children = new();
        public Transform? parent;
        public Vector3 position, localPosition, localScale;
        public Quaternion rotation, localRotation;

        internal Transform(GameObject owner) => gameObject = owner;

        public Transform GetChild(int index) => Children[index];

        public void SetParent(Transform parent, bool worldPositionStays) =>
            (this.parent = parent).Children.Add(this);

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new GameObject("").transform;

        public static void Destroy(GameObject target) =>
            target.transform.parent?.Children.Remove(target.transform);
    }

    public sealed class Camera : MonoBehaviour
    {
        public float farClipPlane;

        public static Camera main { get; } = new();

        public Ray ScreenPointToRay(Vector3 position) => new()
        {
            origin = transform.position,
            direction = transform.rotation * (Quaternion.Euler(-8, 0, 0) * new Vector3(0, 0, 1)),
        };
    }
}
