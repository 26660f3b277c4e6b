// Streams a world's edits to clients.
using System;
using Inkfield.Native;
using static Inkfield.Native.Api;

namespace Inkfield;

/// <summary>
/// Each tick: pass on what has arrived, paint as ever, advance, and send what polling gives, over a
/// reliable, ordered channel of yours. It lasts until it or its world is disposed.
/// </summary>
public sealed unsafe class Server : IDisposable
{
    private readonly WorldHandle handle;
    private readonly MessageBuffer buffer = new();
    private NativeServer* server;

    public Server(World world, ServerDesc? desc = null)
    {
        handle = Require.NotNull(world, nameof(world)).Handle;
        using var call = handle.BeginWrite();
        using var scratch = world.NewScratch();
        NativeError error;
        NativeServer* created;
        call.Check(ink_server_create(call.World, scratch.Description(desc), &created, &error), &error);
        server = created;
        handle.Servers.Add((IntPtr)created);
    }

    /// <summary>For the functions of <see cref="Api"/>, within <see cref="World.BeginWrite"/>.</summary>
    public NativeServer* Native =>
        server != null && !handle.IsDisposed ? server : throw new ObjectDisposedException(nameof(Server));

    /// <summary>When a connection opens.</summary>
    public Peer AddPeer(PeerDesc? desc = null)
    {
        var given = desc ?? new PeerDesc();
        using var call = handle.BeginWrite();
        NativeError error;
        Peer peer;
        call.Check(ink_peer_add(Native, &given, &peer, &error), &error);
        return peer;
    }

    public void SetPeer(Peer peer, PeerDesc desc)
    {
        using var call = handle.BeginWrite();
        NativeError error;
        call.Check(ink_peer_set(Native, peer, &desc, &error), &error);
    }

    public void RemovePeer(Peer peer)
    {
        using var call = handle.BeginWrite();
        NativeError error;
        call.Check(ink_peer_remove(Native, peer, &error), &error);
    }

    public PeerStatus GetStatus(Peer peer)
    {
        using var call = handle.BeginRead();
        return GetStatus(call, peer);
    }

    /// <summary>Takes one message from a client. Bad data throws, and changes nothing.</summary>
    public void Receive(Peer peer, ReadOnlySpan<byte> message)
    {
        using var call = handle.BeginWrite();
        NativeError error;
        fixed (byte* first = &message.Start())
        {
            var bytes = new NativeBytes { Data = first, Size = (ulong)message.Length };
            call.Check(ink_server_receive(Native, peer, &bytes, &error), &error);
        }
    }

    /// <summary>Lets time pass: carries out requests, and ends the messages that are due.</summary>
    public void Advance(double seconds)
    {
        using var call = handle.BeginWrite();
        NativeError error;
        call.Check(ink_server_advance(Native, seconds, &error), &error);
    }

    /// <summary>Takes the next message for a client. This server's next poll writes over it.</summary>
    public bool TryPoll(Peer peer, out ReadOnlySpan<byte> message)
    {
        using var call = handle.BeginWrite();
        NativeBytes bytes;
        if (ink_server_poll(Native, peer, &bytes) != 0)
        {
            message = buffer.Copy(bytes);
            return true;
        }
        // A poll gives the same answer for a stale peer as for a quiet one.
        GetStatus(call, peer);
        message = default;
        return false;
    }

    public void Dispose()
    {
        if (server == null || handle.IsDisposed)
        {
            return;
        }
        using var call = handle.BeginWrite();
        handle.Servers.Remove((IntPtr)server);
        ink_server_destroy(server);
        server = null;
    }

    private PeerStatus GetStatus(NativeCall call, Peer peer)
    {
        NativeError error;
        PeerStatus status;
        call.Check(ink_peer_status_get(Native, peer, &status, World.SizeOf<PeerStatus>(), &error), &error);
        return status;
    }
}
