// Turns a failed call into an exception.
using System;
using Inkfield.Native;

namespace Inkfield;

/// <summary>The library has refused a call. The message is its own.</summary>
public sealed class InkfieldException(Status status, string message, int completed = 0) : Exception(message)
{
    public Status Status { get; } = status;

    /// <summary>How many hits of a batch landed before memory ran out. Any other failure changes nothing.</summary>
    public int Completed { get; } = completed;

    internal static unsafe void Check(Status status, NativeError* error, uint completed = 0)
    {
        if (status != Status.Ok)
        {
            throw new InkfieldException(status, error->Message.ToString(), (int)completed);
        }
    }
}
