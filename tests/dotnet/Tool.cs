// Runs the programs that the tests compare C# with.
using System;
using System.Diagnostics;

namespace Inkfield.Tests
{
    public static class Tool
    {
        public static string Source => Setting("INKFIELD_SOURCE");

        public static string Reference => Setting("INKFIELD_REFERENCE");

        /// <summary>Gives what it printed on both streams, if its status is the one that is wanted.</summary>
        public static string Run(string program, string arguments, string input, int status = 0)
        {
            using var process = Process.Start(new ProcessStartInfo(program, arguments)
            {
                WorkingDirectory = Source,
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            })!;
            var output = process.StandardOutput.ReadToEndAsync();
            var errors = process.StandardError.ReadToEndAsync();
            process.StandardInput.Write(input);
            process.StandardInput.Close();
            process.WaitForExit();
            Expect.True(process.ExitCode == status, $"{program} ended with {process.ExitCode}: {errors.Result}");
            return output.Result + errors.Result;
        }

        private static string Setting(string name) =>
            Environment.GetEnvironmentVariable(name)
                ?? throw new InvalidOperationException($"{name} is not set: use run.sh.");
    }
}
