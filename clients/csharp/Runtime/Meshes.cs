#nullable enable

using System;
using System.Threading.Tasks;
using Broadside.V1;

namespace Broadside
{
    /// <summary>Loads all pages of a mesh, and joins them into one answer.</summary>
    public static class Meshes
    {
        public static Task<ArmorAnswer> LoadArmor(this Client client, string shipClass) => Load(
            client,
            first => new() { Armor = new() { ShipClass = shipClass, FirstTriangle = first } },
            answer => answer.Armor, armor => armor.Mesh);

        public static Task<MeshPage> LoadLand(this Client client, string mapName) => Load(
            client, first => new() { Land = new() { MapName = mapName, FirstTriangle = first } },
            answer => answer.Land, land => land);

        private static async Task<T> Load<T>(
            Client client, Func<uint, Query> query, Func<Answer, T> pick, Func<T, MeshPage> meshOf)
            where T : Google.Protobuf.IMessage<T>
        {
            var whole = pick(await client.Ask(query(0)));
            var mesh = meshOf(whole);
            while (mesh.CornersM.Count / 9 < mesh.TrianglesInAll)
            {
                var page = pick(await client.Ask(query((uint)mesh.CornersM.Count / 9)));
                if (meshOf(page).CornersM.Count == 0) break;
                whole.MergeFrom(page);
            }
            mesh.FirstTriangle = 0;
            return whole;
        }
    }
}
