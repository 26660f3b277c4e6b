// Holds the native copies of a call's descriptions and strings, where the collector has no part.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Inkfield.Native;

internal interface IDescription<TNative>
    where TNative : unmanaged
{
    TNative LayOut(Scratch scratch);
}

/// <summary>Disposing it frees all that its thread has copied since it was made.</summary>
internal readonly unsafe ref struct Scratch
{
    // Each block starts with a pointer to the one before it, padded to keep any type aligned.
    private const int HeaderSize = 16;

    [ThreadStatic]
    private static IntPtr newest;

    private readonly IntPtr mark;
    private readonly Callbacks? callbacks;

    public Scratch(Callbacks? callbacks)
    {
        this.callbacks = callbacks;
        mark = newest;
    }

    public Callbacks Callbacks => callbacks ?? throw new InvalidOperationException("This call takes no callbacks.");

    public void Dispose()
    {
        while (newest != mark)
        {
            var block = newest;
            newest = *(IntPtr*)block;
            Marshal.FreeHGlobal(block);
        }
    }

    public byte* Text(string? text, string what)
    {
        if (text is null)
        {
            return null;
        }
        if (text.Contains('\0'))
        {
            throw new ArgumentException("The text has a NUL character.", what);
        }
        var length = Utf8.Strict.GetByteCount(text);
        var copy = Allocate<byte>(length + 1);
        Utf8.Strict.GetBytes(text, new Span<byte>(copy, length));
        copy[length] = 0;
        return copy;
    }

    public NativeNames Names(IList<string> names, string what)
    {
        var copy = new NativeNames { Count = (uint)names.Count };
        copy.Names = (byte**)Allocate<IntPtr>((int)copy.Count);
        for (var index = 0; index < copy.Count; index++)
        {
            copy.Names[index] = Text(names[index], what);
        }
        return copy;
    }

    public T* Values<T>(IList<T> values)
        where T : unmanaged
    {
        var count = values.Count;
        var copy = Allocate<T>(count);
        for (var index = 0; index < count; index++)
        {
            copy[index] = values[index];
        }
        return copy;
    }

    public T* Optional<T>(T? value)
        where T : unmanaged
    {
        if (value is null)
        {
            return null;
        }
        var copy = Allocate<T>(1);
        *copy = value.Value;
        return copy;
    }

    public TNative* Description<TNative>(IDescription<TNative>? description)
        where TNative : unmanaged => description is null ? null : Optional<TNative>(description.LayOut(this));

    public TNative* Descriptions<T, TNative>(IList<T> descriptions, string what)
        where T : class, IDescription<TNative>
        where TNative : unmanaged
    {
        var count = Require.NotNull(descriptions, what).Count;
        var copy = Allocate<TNative>(count);
        for (var index = 0; index < count; index++)
        {
            copy[index] = Require.NotNull(descriptions[index], what).LayOut(this);
        }
        return copy;
    }

    private static T* Allocate<T>(int count)
        where T : unmanaged
    {
        if (count == 0)
        {
            return null;
        }
        var block = Marshal.AllocHGlobal(checked(HeaderSize + (count * sizeof(T))));
        *(IntPtr*)block = newest;
        newest = block;
        return (T*)(block + HeaderSize);
    }
}
