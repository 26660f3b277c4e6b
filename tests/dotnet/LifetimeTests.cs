// Disposes, abandons and collects worlds, servers and clients at awkward times.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Inkfield.Tests
{
    public static class LifetimeTests
    {
        public static void EveryMemberThrowsAfterDisposal()
        {
            using var host = Scene.Create();
            using var guest = Scene.Create();
            var server = new Server(host);
            var client = new Client(guest);
            var world = Scene.Create();
            foreach (var each in new IDisposable[] { server, client, world })
            {
                each.Dispose();
                each.Dispose();
                ExpectEveryMemberToThrow(each);
            }
            Expect.Throws<ObjectDisposedException>(() => _ = new Server(world));
            Expect.Throws<ObjectDisposedException>(() => _ = new Client(world));
            Expect.Throws<ObjectDisposedException>(() => new Configuration("seed: 0").ApplyTo(world));

            // With no client, it may edit again.
            guest.Fill(Scene.InkLayer);
            Expect.Equal(Scene.InkLayer, guest.OwnerAt(0, 0));
        }

        public static void AWorldTakesItsServerAndItsClientAlong()
        {
            var host = Scene.Create();
            var guest = Scene.Create();
            var server = new Server(host);
            var client = new Client(guest);
            var peer = server.AddPeer();
            Scene.Settle(server, peer, client);
            guest.Paint(Scene.At(0, 0));
            client.Advance(1);
            Expect.True(client.TryPoll(out var message));
            var copy = message.ToArray();

            host.Dispose();
            guest.Dispose();
            Expect.True(message.SequenceEqual(copy));
            ExpectEveryMemberToThrow(server);
            ExpectEveryMemberToThrow(client);
            server.Dispose();
            client.Dispose();
        }

        public static void DisposalDuringACallWaitsForItsEnd()
        {
            var world = Scene.Create();
            world.SetFilter(new Filter
            {
                Predicate = (in Hit _) =>
                {
                    world.Dispose();
                    return true;
                },
            });
            var results = new HitResult[50];
            world.Paint(Scene.RandomHits(results.Length, 6), results);
            Expect.True(results.All(result => result.Accepted));
            Expect.Throws<ObjectDisposedException>(() => world.Update());
        }

        public static void ACollectionDuringACallLeavesTheWorldAlone()
        {
            var results = new HitResult[10];
            Unreferenced().Paint(Scene.RandomHits(results.Length, 7), results);
            Expect.True(results.All(result => result.Accepted));
        }

        public static void AServerKeepsItsWorldAlive()
        {
            using var guest = Scene.Create();
            using var client = new Client(guest);
            using var server = ServeAPaintedWorld();
            Collect();
            Scene.Settle(server, server.AddPeer(), client);
            Expect.Equal(Scene.InkLayer, guest.OwnerAt(0, 0));
        }

        /// <summary>Its threads are the sign, since they end only after the native world is freed.</summary>
        public static void AnAbandonedWorldIsFreed()
        {
            const int workers = 20;
            var before = ThreadCount();
            var abandoning = new Thread(() =>
            {
                var world = Scene.Create(new WorldDesc { Workers = workers });
                world.SetFilter(new Filter { Predicate = (in Hit _) => world.LayerCount > 0 });
                new Server(world).AddPeer();
                Expect.True(ThreadCount() > before + (workers / 2));
                GC.KeepAlive(world);
            });
            abandoning.Start();
            abandoning.Join();
            Collect();
            Expect.True(SpinWait.SpinUntil(() => ThreadCount() < before + (workers / 2), 30_000),
                "its threads are still there");
        }

        private static int ThreadCount() => Directory.GetDirectories("/proc/self/task").Length;

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static World Unreferenced()
        {
            var world = Scene.Create();
            world.SetFilter(new Filter
            {
                Predicate = (in Hit _) =>
                {
                    Collect();
                    return true;
                },
            });
            return world;
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static Server ServeAPaintedWorld()
        {
            var world = Scene.Create();
            world.Paint(Scene.At(0, 0));
            return new Server(world);
        }

        private static void ExpectEveryMemberToThrow(object disposed)
        {
            var methods = disposed.GetType()
                .GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
                .Where(method => method.Name != nameof(IDisposable.Dispose)).ToList();
            Expect.True(methods.Count > 5);
            foreach (var method in methods)
            {
                var thrown = Expect.Throws<Exception>(() => CallWithDefaults(method)(disposed));
                Expect.True(thrown is ObjectDisposedException, $"{method} threw {thrown}");
            }
        }

        /// <summary>Reflection cannot pass spans, so this emits the call. Each int is 1, which suits a width.</summary>
        private static Action<object> CallWithDefaults(MethodInfo method)
        {
            var caller = new DynamicMethod("Call", null, new[] { typeof(object) }, typeof(LifetimeTests).Module);
            var code = caller.GetILGenerator();
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(OpCodes.Castclass, method.DeclaringType!);
            foreach (var type in method.GetParameters().Select(parameter => parameter.ParameterType))
            {
                if (type == typeof(int))
                {
                    code.Emit(OpCodes.Ldc_I4_1);
                }
                else
                {
                    code.Emit(type.IsByRef ? OpCodes.Ldloca : OpCodes.Ldloc,
                        code.DeclareLocal(type.IsByRef ? type.GetElementType()! : type));
                }
            }
            code.Emit(OpCodes.Call, method);
            if (method.ReturnType != typeof(void))
            {
                code.Emit(OpCodes.Pop);
            }
            code.Emit(OpCodes.Ret);
            return (Action<object>)caller.CreateDelegate(typeof(Action<object>));
        }
    }
}
