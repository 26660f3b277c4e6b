// Names the native library that the generated imports load.
using System;

namespace Inkfield.Native;

/// <summary>Every function of the C library, under its own name.</summary>
public static unsafe partial class Api
{
    /// <summary>It is not "inkfield", since Windows could not tell that file from this assembly's.</summary>
    public const string Library = "inkfield_dotnet";
}

/// <summary>What the C headers call a struct or a constant.</summary>
[AttributeUsage(AttributeTargets.Struct | AttributeTargets.Field)]
public sealed class CNameAttribute(string name) : Attribute
{
    public string Name { get; } = name;
}
