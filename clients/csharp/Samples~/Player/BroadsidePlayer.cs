#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Broadside.Samples
{
    /// <summary>
    /// Put this on an empty object in a scene with a main camera. W, A, S and D steer, the mouse
    /// aims, and its left button fires. Ships are boxes until you give them models.
    /// </summary>
    public sealed class BroadsidePlayer : MonoBehaviour
    {
        private const double OrderEveryS = 0.1;

        [SerializeField] private string url = "tcp://127.0.0.1:7400";
        [SerializeField] private string playerName = "Ada";
        [SerializeField] private string token = "";

        private readonly Dictionary<(string Kind, uint Id), Transform> _shown = new();
        private readonly HashSet<(string Kind, uint Id)> _drawn = new();
        private Client? _client;
        private double _orderedS;

        private async void OnEnable()
        {
            _client = new Client(url, new ClientOptions { Name = playerName, Token = token });
            _client.StatusChanged += status => Debug.Log($"{status} {_client?.Error?.Message}");
            _client.PlateHit += (hit, _) => Debug.Log($"{hit.Plate}: {hit.Outcome}");
            try
            {
                uint matchId = await _client.CreateMatch(new() { Bots = V1.Choice.Yes });
                await _client.Join(new() { MatchId = matchId });
            }
            catch (Exception error) when (error is RefusedException or ConnectionLostException)
            {
                Debug.LogError(error.Message);
            }
        }

        private void OnDisable() => _client?.Dispose();

        private void Update()
        {
            _client?.Poll();
            if (_client?.Match is not { } match) return;
            Draw(match, match.DrawTimeS);
            if (Math.Abs(match.TimeS - _orderedS) < OrderEveryS) return;
            _orderedS = match.TimeS;
            GiveOrders(match);
        }

        private static void GiveOrders(Match match)
        {
            match.Steer(Input.GetAxisRaw("Vertical"), Input.GetAxisRaw("Horizontal"));
            var ray = Camera.main.ScreenPointToRay(Input.mousePosition);
            if (ray.direction.y >= 0) return;
            var seaM = ray.GetPoint(-ray.origin.y / ray.direction.y).ToBroadside();
            if (Input.GetMouseButton(0)) match.Fire(seaM);
            else match.Aim(seaM);
        }

        private void Draw(Match match, double timeS)
        {
            _drawn.Clear();
            foreach (var ship in match.Timeline.ShipsAt(timeS)) DrawShip(match, ship);
            foreach (var shell in match.Timeline.FlightsAt(timeS))
            {
                Show(("Shell", shell.Fired.ShellId), body => AddBox(body, default, new(4, 4, 4)))
                    .position = shell.PositionM(timeS).ToUnity();
            }
            foreach (var run in match.Timeline.TorpedoesAt(timeS))
            {
                Show(("Torpedo", run.Seen.TorpedoId), body => AddBox(body, default, new(3, 9, 3)))
                    .position = run.PositionM(timeS).ToUnity();
            }
            foreach (var key in _shown.Keys.Where(key => !_drawn.Contains(key)).ToList())
            {
                Destroy(_shown[key].gameObject);
                _shown.Remove(key);
            }
        }

        private void DrawShip(Match match, Ship ship)
        {
            var body = Show(("Ship", ship.Id), made => BuildShip(made, match, ship.Id));
            body.SetPositionAndRotation(ship.PositionM.ToUnity(), ship.UnityRotation());
            for (int turret = 0; turret < ship.TurretCount; turret++)
            {
                body.GetChild(turret).localRotation = ship.UnityTurretRotation(turret);
            }
            if (ship.Id != match.ShipId) return;
            var heading = Quaternion.Euler(0, (float)-ship.YawDeg, 0);
            Camera.main.farClipPlane = 50000;
            Camera.main.transform.SetPositionAndRotation(
                body.position + heading * new Vector3(0, 150, -400),
                Quaternion.Euler(10, (float)-ship.YawDeg, 0));
        }

        /// <summary>The first children are the turrets, each at its pivot.</summary>
        private static void BuildShip(Transform body, Match match, uint shipId)
        {
            string className = match.Timeline.Roster[shipId].ShipClass;
            var shipClass = match.Content.ShipClasses.First(each => each.Name == className);
            foreach (var turret in shipClass.Turrets)
            {
                var pivot = new GameObject(turret.Name).transform;
                pivot.SetParent(body, false);
                pivot.localPosition = turret.ShipPivotM.ToUnity();
                AddBox(pivot, default, new(6, 4, 6));
                foreach (Point muzzleM in turret.ShipMuzzlesM)
                {
                    AddBox(pivot, (muzzleM - turret.ShipPivotM).ToUnity(), new(1, 1, 1));
                }
            }
            var sizeM = (Point)shipClass.ShipMaxM - shipClass.ShipMinM;
            AddBox(body, default, new((float)sizeM.X, 8, (float)sizeM.Z));
        }

        private Transform Show((string Kind, uint Id) key, Action<Transform> build)
        {
            _drawn.Add(key);
            if (_shown.TryGetValue(key, out var body)) return body;
            body = _shown[key] = new GameObject($"{key.Kind} {key.Id}").transform;
            body.SetParent(transform, false);
            build(body);
            return body;
        }

        private static void AddBox(Transform parent, Vector3 center, Vector3 size)
        {
            var box = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            box.SetParent(parent, false);
            (box.localPosition, box.localScale) = (center, size);
        }
    }
}
