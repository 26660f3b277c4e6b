// A floor of 20 x 20 m with a layer of ink and one of grass, as reference.c builds it too.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Inkfield.Tests
{
    public static class Scene
    {
        public const int InkLayer = 0;
        public const int GrassLayer = 1;
        public const double FloorArea = 400;
        public const float Density = 10;
        public const double Tick = 0.05;

        public static readonly Vec3 Up = new(0, 1, 0);
        public static readonly float[] Corners = { -10, 0, -10, -10, 0, 10, 10, 0, 10, 10, 0, -10 };
        public static readonly int[] Indices = { 0, 1, 2, 0, 2, 3 };

        public static LayerDesc[] Layers(Backend backend = Backend.Auto)
        {
            var tier = new TierDesc { MinIntensity = 0.2F, Density = Density, Backend = backend };
            tier.Meshes.Add(new TierMesh { Mesh = "blade" });
            return new[]
            {
                new LayerDesc { Name = "ink", Brush = new Brush { Roughness = 0.5F } },
                new LayerDesc
                {
                    Name = "grass",
                    Blend = Blend.Add,
                    DefaultStyle = "meadow",
                    Styles = { new StyleDesc { Name = "meadow", Tiers = { tier } } },
                },
            };
        }

        public static World WithoutFloor(WorldDesc? desc = null, Backend backend = Backend.Auto)
        {
            var world = new World(desc);
            world.DefineLayers(Layers(backend));
            return world;
        }

        public static World Create(WorldDesc? desc = null, Backend backend = Backend.Auto)
        {
            var world = WithoutFloor(desc, backend);
            world.AddMesh(Corners, Indices);
            return world;
        }

        public static TileLayerDesc Forest(Ground ground = Ground.Surfaces) => new()
        {
            Name = "forest",
            Range = 3,
            TileSize = 1,
            Ground = ground,
            Meshes = { new TileMesh { Mesh = "pine" } },
        };

        public static Hit At(double x, double z, int layer = InkLayer, double radius = 1) =>
            new() { Position = new Vec3(x, 0, z), Normal = Up, Layer = layer, Radius = radius };

        public static int OwnerAt(this World world, double x, double z) =>
            world.SampleNear(new Vec3(x, 0, z), Up).Owner;

        public static Hit[] RandomHits(int count, int seed)
        {
            var random = new Random(seed);
            double Place() => (random.NextDouble() * 18) - 9;
            var hits = new Hit[count];
            for (var index = 0; index < count; index++)
            {
                hits[index] = At(Place(), Place(), random.Next(2), 0.3 + random.NextDouble());
                hits[index].Seed = (uint)random.Next();
            }
            return hits;
        }

        public static Instance[] Grown(this World world)
        {
            Expect.True(world.Update());
            var instances = new Instance[world.GetInstances(default)];
            world.GetInstances(instances);
            return instances;
        }

        public static HashSet<InstanceId> Ids(this IEnumerable<Instance> instances) =>
            new(instances.Select(instance => instance.Id));

        public static List<WorldEvent> Events(this World world)
        {
            var all = new List<WorldEvent>();
            var some = new WorldEvent[7];
            for (int count; (count = world.PollEvents(some)) > 0;)
            {
                all.AddRange(some.Take(count));
            }
            return all;
        }

        public static void Exchange(Server server, Peer peer, Client client)
        {
            client.Advance(Tick);
            while (client.TryPoll(out var request))
            {
                server.Receive(peer, request);
            }
            server.Advance(Tick);
            while (server.TryPoll(peer, out var message))
            {
                client.Receive(message);
            }
        }

        public static void Settle(Server server, Peer peer, Client client)
        {
            client.Sync();
            for (var tick = 0; tick < 200 && !client.GetStatus().Synced; tick++)
            {
                Exchange(server, peer, client);
            }
            Expect.True(client.GetStatus().Synced, "the client never caught up");
        }
    }
}
