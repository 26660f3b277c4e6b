// Finds the first element of a read-only span, for a fixed statement.
using System;
using System.Runtime.InteropServices;

namespace Inkfield.Native;

internal static class Pinning
{
    /// <summary>
    /// Fixing the span itself calls a method whose signature differs in Mono 6.8. Unlike that, this may
    /// give an address for an empty span.
    /// </summary>
    public static ref T Start<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);
}
