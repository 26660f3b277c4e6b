// Saves and loads the state.
using System;
using Inkfield.Native;
using static Inkfield.Native.Api;

namespace Inkfield;

public sealed unsafe partial class World
{
    /// <summary>The whole state. Equal states give equal bytes.</summary>
    public byte[] Save()
    {
        using var call = BeginWrite();
        NativeError error;
        NativeBytes snapshot;
        call.Check(ink_snapshot_write(call.World, null, 0, &snapshot, &error), &error);
        return new ReadOnlySpan<byte>(snapshot.Data, checked((int)snapshot.Size)).ToArray();
    }

    /// <summary>Replaces the state, and reports what no longer fits the layers or the level.</summary>
    public ReadReport Load(ReadOnlySpan<byte> snapshot, ReadDesc? desc = null)
    {
        var given = desc ?? new ReadDesc();
        using var call = BeginWrite();
        NativeError error;
        ReadReport report;
        fixed (byte* first = &snapshot.Start())
        {
            var bytes = new NativeBytes { Data = first, Size = (ulong)snapshot.Length };
            call.Check(ink_snapshot_read(call.World, &bytes, 1, &given, &report, SizeOf<ReadReport>(), &error), &error);
        }
        return report;
    }

    /// <summary>Starts a new round: no paint, harvests or bans but local ones.</summary>
    public void Reset()
    {
        using var call = BeginWrite();
        NativeError error;
        call.Check(ink_world_reset(call.World, &error), &error);
    }
}
