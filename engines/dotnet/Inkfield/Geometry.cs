// Gives vectors, ranges and transforms what C's plain structs lack.
using System;
using System.Numerics;
using Inkfield.Native;

namespace Inkfield;

public partial record struct Vec3
{
    public static implicit operator Vec3(Vector3 value) => new(value.X, value.Y, value.Z);

    public static explicit operator Vector3(Vec3 value) => new((float)value.X, (float)value.Y, (float)value.Z);

    public static Vec3 operator +(Vec3 left, Vec3 right) => new(left.X + right.X, left.Y + right.Y, left.Z + right.Z);

    public static Vec3 operator -(Vec3 left, Vec3 right) => new(left.X - right.X, left.Y - right.Y, left.Z - right.Z);

    public static Vec3 operator *(Vec3 value, double factor) =>
        new(value.X * factor, value.Y * factor, value.Z * factor);
}

/// <summary>A direction, which the library holds as three floats.</summary>
public record struct Vec3F(float X, float Y, float Z)
{
    public static implicit operator Vec3(Vec3F value) => new(value.X, value.Y, value.Z);

    public static implicit operator Vector3(Vec3F value) => new(value.X, value.Y, value.Z);
}

/// <summary>The least and the most, which the library holds as two floats.</summary>
public record struct Interval(float Min, float Max);

public partial struct SurfaceTransform
{
    /// <summary>From a matrix that takes row vectors, as those of System.Numerics do.</summary>
    public SurfaceTransform(in Matrix4x4 matrix)
    {
        Span<double> rows = stackalloc double[]
        {
            matrix.M11, matrix.M21, matrix.M31, matrix.M41,
            matrix.M12, matrix.M22, matrix.M32, matrix.M42,
            matrix.M13, matrix.M23, matrix.M33, matrix.M43,
        };
        Rows.CopyFrom(rows);
    }

    /// <summary>Three rows of four columns, the last of which is the translation.</summary>
    public double this[int row, int column]
    {
        readonly get => Rows[(Require.Index(row, 3) * 4) + Require.Index(column, 4)];
        set => Rows[(Require.Index(row, 3) * 4) + Require.Index(column, 4)] = value;
    }
}

public partial struct InstanceTransform
{
    /// <summary>Three rows of four columns, the last of which is the translation.</summary>
    public readonly float this[int row, int column] => Rows[(Require.Index(row, 3) * 4) + Require.Index(column, 4)];

    /// <summary>As a matrix that takes row vectors. Its bytes are also those of Unity's Matrix4x4.</summary>
    public readonly Matrix4x4 ToMatrix() => new(
        Rows[0], Rows[4], Rows[8], 0,
        Rows[1], Rows[5], Rows[9], 0,
        Rows[2], Rows[6], Rows[10], 0,
        Rows[3], Rows[7], Rows[11], 1);
}
