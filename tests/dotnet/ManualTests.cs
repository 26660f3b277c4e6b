// Runs the examples of docs/dotnet.md, which run.sh compiles along with the tests.
using System;
using System.IO;
using System.Text.RegularExpressions;

namespace Inkfield.Tests
{
    public static class ManualTests
    {
        public static void EachExamplePrintsWhatTheManualSays()
        {
            var manual = File.ReadAllText(Path.Combine(Tool.Source, "docs/dotnet.md"));
            var examples =
                Regex.Matches(manual, @"```csharp\n.*?class (\w+).*?```\s+It prints `(.*?)`", RegexOptions.Singleline);
            Expect.True(examples.Count > 0 && examples.Count == manual.Split("```csharp").Length - 1);
            foreach (Match example in examples)
            {
                var console = Console.Out;
                using var printed = new StringWriter();
                Console.SetOut(printed);
                try
                {
                    Type.GetType(example.Groups[1].Value, true)!.GetMethod("Run")!.Invoke(null, null);
                }
                finally
                {
                    Console.SetOut(console);
                }
                Expect.Equal(example.Groups[2].Value, printed.ToString().Trim());
            }
        }
    }
}
