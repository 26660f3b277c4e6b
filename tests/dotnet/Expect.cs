// The tests' assertions.
using System;
using System.Collections.Generic;

namespace Inkfield.Tests
{
    public static class Expect
    {
        public static void True(bool condition, string what = "the condition does not hold")
        {
            if (!condition)
            {
                throw new InvalidProgramException(what);
            }
        }

        public static void Equal<T>(T wanted, T found) =>
            True(EqualityComparer<T>.Default.Equals(wanted, found), $"wanted {wanted}, found {found}");

        public static void Near(double wanted, double found, double tolerance) =>
            True(Math.Abs(wanted - found) <= tolerance, $"wanted {wanted} within {tolerance}, found {found}");

        public static void Contains(string part, string text) =>
            True(text.Contains(part, StringComparison.Ordinal), $"\"{part}\" is not in \"{text}\"");

        public static T Throws<T>(Action action)
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidProgramException($"no {typeof(T).Name} was thrown");
        }

        public static InkfieldException Fails(Status status, string partOfMessage, Action action)
        {
            var exception = Throws<InkfieldException>(action);
            Contains(partOfMessage, exception.Message);
            Equal(status, exception.Status);
            return exception;
        }
    }
}
