// Makes a world follow a server's.
using System;
using Inkfield.Native;
using static Inkfield.Native.Api;

namespace Inkfield;

/// <summary>
/// Each frame: pass on what has arrived, paint as ever, advance, and send what polling gives. It
/// lasts until it or its world is disposed.
/// </summary>
public sealed unsafe class Client : IDisposable
{
    private readonly WorldHandle handle;
    private readonly MessageBuffer buffer = new();
    private NativeClient* client;

    public Client(World world, ClientDesc? desc = null)
    {
        handle = Require.NotNull(world, nameof(world)).Handle;
        using var call = handle.BeginWrite();
        using var scratch = world.NewScratch();
        NativeError error;
        NativeClient* created;
        call.Check(ink_client_create(call.World, scratch.Description(desc), &created, &error), &error);
        handle.Client = client = created;
    }

    /// <summary>For the functions of <see cref="Api"/>, within <see cref="World.BeginWrite"/>.</summary>
    public NativeClient* Native =>
        client != null && !handle.IsDisposed ? client : throw new ObjectDisposedException(nameof(Client));

    public ClientStatus GetStatus()
    {
        using var call = handle.BeginRead();
        ClientStatus status;
        ink_client_status_get(Native, &status, World.SizeOf<ClientStatus>());
        return status;
    }

    /// <summary>Takes one message from the server. Bad data throws, and so does a refusal to join.</summary>
    public void Receive(ReadOnlySpan<byte> message)
    {
        using var call = handle.BeginWrite();
        NativeError error;
        fixed (byte* first = &message.Start())
        {
            var bytes = new NativeBytes { Data = first, Size = (ulong)message.Length };
            call.Check(ink_client_receive(Native, &bytes, &error), &error);
        }
    }

    /// <summary>Lets time pass, and tells the server where the world's viewers are.</summary>
    public void Advance(double seconds)
    {
        using var call = handle.BeginWrite();
        NativeError error;
        call.Check(ink_client_advance(Native, seconds, &error), &error);
    }

    /// <summary>Takes the next message for the server. This client's next poll writes over it.</summary>
    public bool TryPoll(out ReadOnlySpan<byte> message)
    {
        using var call = handle.BeginWrite();
        NativeBytes bytes;
        var found = ink_client_poll(Native, &bytes) != 0;
        message = found ? buffer.Copy(bytes) : default;
        return found;
    }

    /// <summary>
    /// Clears <see cref="ClientStatus.Synced"/>, until hashes have shown that this world has caught up.
    /// </summary>
    public void Sync()
    {
        using var call = handle.BeginWrite();
        ink_client_sync(Native);
    }

    /// <summary>The world keeps what the server had confirmed.</summary>
    public void Dispose()
    {
        if (client == null || handle.IsDisposed)
        {
            return;
        }
        using var call = handle.BeginWrite();
        ink_client_destroy(client);
        handle.Client = client = null;
    }
}
