// Lends out a world's pointer for the length of a call.
namespace Inkfield.Native;

/// <summary>
/// Until it is disposed, the world is neither freed nor used in a way that would collide. Declare it
/// with <c>using</c>, so that this happens exactly once.
/// </summary>
public readonly unsafe ref struct NativeCall
{
    private readonly WorldHandle handle;
    private readonly Access access;

    internal NativeCall(WorldHandle handle, Access access)
    {
        this.handle = handle;
        this.access = access;
    }

    public NativeWorld* World => handle.World;

    /// <summary>Throws what a callback threw, or else the library's error if the call has failed.</summary>
    public void Check(Status status, NativeError* error) => Check(status, error, 0);

    public void Dispose() => handle.End(access);

    internal void Check(Status status, NativeError* error, uint completed)
    {
        if (access != Access.Nested)
        {
            handle.Callbacks.Rethrow();
        }
        InkfieldException.Check(status, error, completed);
    }
}
