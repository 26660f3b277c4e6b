// Converts between strings and the library's text.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Inkfield.Native;

/// <summary>The library's text is UTF-8, and ends with a zero.</summary>
public static unsafe class Utf8
{
    /// <summary>It refuses half a surrogate pair, or else two names could become one.</summary>
    internal static readonly UTF8Encoding Strict = new(false, true);

    /// <summary>Copies text that the library returned, or gives null for null.</summary>
    public static string? Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);
}
