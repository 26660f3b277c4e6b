// Holds the last message that was polled. A span over the library's own bytes could outlive them.
using System;

namespace Inkfield.Native;

internal sealed class MessageBuffer
{
    // Nearly all messages are far shorter, so it seldom grows.
    private byte[] bytes = new byte[1 << 16];

    public unsafe ReadOnlySpan<byte> Copy(NativeBytes message)
    {
        var length = (int)message.Size;
        if (length > bytes.Length)
        {
            bytes = new byte[Math.Max(length, 2 * bytes.Length)];
        }
        new ReadOnlySpan<byte>(message.Data, length).CopyTo(bytes);
        return bytes.AsSpan(0, length);
    }
}
