// A changed rectangle of a texture, whose pixels are still the library's.
using System;
using Inkfield.Native;

namespace Inkfield;

/// <summary>Copy its pixels before the next call that changes or polls the world.</summary>
public readonly unsafe struct Upload
{
    private readonly WorldHandle? handle;
    private readonly long writes;
    private readonly NativeUpload native;

    internal Upload(WorldHandle handle, NativeUpload native, int texelBytes)
    {
        this.handle = handle;
        this.native = native;
        writes = handle.Writes;
        TexelBytes = texelBytes;
    }

    public ViewTexture Texture => native.Texture;

    public int Page => (int)native.Page;

    public int X => (int)native.X;

    public int Y => (int)native.Y;

    public int Width => (int)native.Width;

    public int Height => (int)native.Height;

    public int TexelBytes { get; }

    /// <summary>Of the rectangle in packed rows.</summary>
    public int ByteCount => Width * Height * TexelBytes;

    /// <summary>Writes the rectangle alone, in packed rows.</summary>
    public void CopyTo(Span<byte> destination) => Copy(destination, 0, Width);

    /// <summary>Writes the rectangle into its place in a whole page, which is so many texels wide.</summary>
    public void CopyToPage(Span<byte> destination, int pageWidth)
    {
        Require.Room(pageWidth, X + Width, nameof(pageWidth));
        Copy(destination, ((long)Y * pageWidth) + X, pageWidth);
    }

    private void Copy(Span<byte> destination, long firstTexel, long rowLength)
    {
        if (handle is null)
        {
            throw new InvalidOperationException("No poll has given this upload.");
        }
        using var call = handle.BeginRead();
        if (handle.Writes != writes)
        {
            throw new InvalidOperationException("The world has been changed or polled since it gave this upload.");
        }
        Require.Room(
            destination.Length, (firstTexel + ((Height - 1) * rowLength) + Width) * TexelBytes, nameof(destination));
        for (long row = 0; row < Height; row++)
        {
            var source = (byte*)native.Pixels + (row * native.RowLength * TexelBytes);
            var start = (int)((firstTexel + (row * rowLength)) * TexelBytes);
            new ReadOnlySpan<byte>(source, Width * TexelBytes).CopyTo(destination[start..]);
        }
    }
}
