// Runs each public method of each class whose name ends in Tests, or those whose names hold the argument.
using System;
using System.Linq;
using System.Reflection;

namespace Inkfield.Tests
{
    public static class Program
    {
        public static int Main(string[] arguments)
        {
            var tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => arguments.All(part => NameOf(test).Contains(part, StringComparison.Ordinal)))
                .ToList();
            var passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Count} C# tests passed.");
            return passed > 0 && passed == tests.Count ? 0 : 1;
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"ok      {NameOf(test)}");
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED  {NameOf(test)}: {failure.InnerException}");
                return false;
            }
        }
    }
}
