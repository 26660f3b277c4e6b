// Turns paint into the textures and uniforms that the shaders read.
using System;
using Inkfield.Native;
using static Inkfield.Native.Api;

namespace Inkfield;

public sealed unsafe partial class World
{
    /// <summary>Enables the brick atlas or replaces it. Null frees it.</summary>
    public void SetAtlas(AtlasDesc? desc)
    {
        using var call = BeginWrite();
        NativeError error;
        var given = desc.GetValueOrDefault();
        call.Check(ink_atlas_set(call.World, desc is null ? null : &given, &error), &error);
    }

    /// <summary>Enables the top-down maps or replaces them. Null frees them.</summary>
    public void SetZoneMaps(ZoneMapsDesc? desc)
    {
        using var call = BeginWrite();
        NativeError error;
        var given = desc.GetValueOrDefault();
        call.Check(ink_zone_maps_set(call.World, desc is null ? null : &given, &error), &error);
    }

    /// <summary>When the paint outgrows the atlas, what is nearest to these stays exact.</summary>
    public void SetAtlasCameras(ReadOnlySpan<Vec3> cameras)
    {
        using var call = BeginWrite();
        NativeError error;
        fixed (Vec3* first = &cameras.Start())
        {
            call.Check(ink_atlas_follow(call.World, first, (uint)cameras.Length, &error), &error);
        }
    }

    public TextureInfo GetTexture(ViewTexture texture)
    {
        using var call = BeginRead();
        return GetTexture(call, texture);
    }

    /// <summary>Takes the next rectangle that has changed. Poll until there is none, before drawing.</summary>
    public bool TryPollUpload(out Upload upload)
    {
        using var call = BeginWrite();
        NativeUpload native;
        var found = ink_uploads_poll(call.World, &native, 1, SizeOf<NativeUpload>()) != 0;
        upload = found ? new Upload(Handle, native, (int)GetTexture(call, native.Texture).TexelBytes) : default;
        return found;
    }

    /// <summary>Offers everything again, for new textures or after a lost graphics context.</summary>
    public void RestartUploads()
    {
        using var call = BeginWrite();
        ink_uploads_restart(call.World);
    }

    /// <summary>For shaders whose positions are relative to an origin, which should be near the camera.</summary>
    public Uniforms GetUniforms(Vec3 origin = default)
    {
        using var call = BeginRead();
        NativeError error;
        Uniforms uniforms;
        call.Check(ink_uniforms_get(call.World, &origin, &uniforms, SizeOf<Uniforms>(), &error), &error);
        return uniforms;
    }

    /// <summary>For a draw of one surface, whose positions in rest space are relative to an origin.</summary>
    public CanvasUniforms GetCanvasUniforms(Surface surface, Vec3 origin = default)
    {
        using var call = BeginRead();
        NativeError error;
        CanvasUniforms uniforms;
        var status = ink_canvas_uniforms_get(call.World, surface, &origin, &uniforms, SizeOf<CanvasUniforms>(), &error);
        call.Check(status, &error);
        return uniforms;
    }

    private static TextureInfo GetTexture(NativeCall call, ViewTexture texture)
    {
        NativeError error;
        TextureInfo info;
        call.Check(ink_texture_get(call.World, (int)texture, &info, SizeOf<TextureInfo>(), &error), &error);
        return info;
    }
}
