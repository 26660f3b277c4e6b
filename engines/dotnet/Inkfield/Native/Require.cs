// Checks what the library cannot: it sees pointers, and not the lengths of spans.
using System;

namespace Inkfield.Native;

internal static class Require
{
    public static T NotNull<T>(T? value, string what)
        where T : class => value ?? throw new ArgumentNullException(what);

    public static int Index(int index, int length) =>
        (uint)index < (uint)length ? index : throw new ArgumentOutOfRangeException(nameof(index));

    public static uint NotNegative(int value, string what) =>
        value >= 0 ? (uint)value : throw new ArgumentOutOfRangeException(what, value, "It must be zero or more.");

    public static void Length(int length, long needed, string what)
    {
        if (length != needed)
        {
            throw new ArgumentException($"It has {length} elements, and must have {needed}.", what);
        }
    }

    public static void Room(int length, long needed, string what)
    {
        if (length < needed)
        {
            throw new ArgumentException($"It has room for {length} elements, and needs {needed}.", what);
        }
    }

    /// <summary>How many whole groups there are, such as vertices in floats.</summary>
    public static uint Groups(int length, int groupSize, string what) =>
        length == 0 ? 0
        : groupSize > 0 && length % groupSize == 0 ? (uint)(length / groupSize)
        : throw new ArgumentException($"Its {length} elements do not make groups of {groupSize}.", what);
}
