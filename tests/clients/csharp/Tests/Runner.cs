using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Broadside.Tests;

/// <summary>
/// Runs the public methods of one class, or those that are named, in a game's loop on one thread.
/// A method with a parameter runs once for each scheme of its class's Schemes.
/// </summary>
internal static class Runner
{
    private const double TimeoutS = 120;

    private static readonly List<IDisposable> s_owned = [];
    private static TaskCompletionSource s_frame = new();
    private static int s_threadId;

    public static string Source => Environment.GetEnvironmentVariable("BROADSIDE_SOURCE")!;

    public static int Main(string[] args)
    {
        s_threadId = Environment.CurrentManagedThreadId;
        var suite = Type.GetType($"Broadside.Tests.{args[0]}Tests", true)!;
        int failures = 0, runs = 0;
        foreach (var test in suite.GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            if (args.Length > 1 && !args.Contains(test.Name)) continue;
            object[][] cases = test.GetParameters().Length == 0 ? [[]]
                : [.. ((string[])suite.GetField("Schemes")!.GetValue(null)!)
                    .Select(scheme => new object[] { scheme })];
            foreach (object[] each in cases)
            {
                var watch = Stopwatch.StartNew();
                var error = Run(test, each);
                string verdict = $"{(error == null ? "ok" : "FAILED")} {watch.Elapsed:mm\\:ss}";
                Console.WriteLine($"{verdict} {test.Name} {string.Concat(each)} {error}");
                (runs, failures) = (runs + 1, failures + (error == null ? 0 : 1));
            }
        }
        return runs > 0 && failures == 0 ? 0 : 1;
    }

    /// <summary>Disposes of it after the test. A client is polled until then.</summary>
    public static T Own<T>(T owned) where T : IDisposable
    {
        s_owned.Add(owned);
        return owned;
    }

    /// <summary>Every check also proves that the client called no code on another thread.</summary>
    public static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (Environment.CurrentManagedThreadId != s_threadId) what = "this is another thread";
        else if (holds) return;
        throw new InvalidOperationException(what);
    }

    public static void Near(Point actual, Point expected, double within) =>
        Check((actual - expected).Length <= within, $"{actual} is not near {expected}");

    public static async Task<T> Fails<T>(Func<Task> action) where T : Exception
    {
        try
        {
            await action();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static async Task Until(
        Func<bool> holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        for (var watch = Stopwatch.StartNew(); !holds(); await s_frame.Task)
        {
            Check(watch.Elapsed.TotalSeconds < TimeoutS, $"timed out: {what}");
        }
    }

    private static Exception? Run(MethodInfo test, object[] arguments)
    {
        try
        {
            var task = test.Invoke(null, arguments) as Task ?? Task.CompletedTask;
            for (var watch = Stopwatch.StartNew(); !task.IsCompleted; Thread.Sleep(10))
            {
                Check(watch.Elapsed.TotalSeconds < 2 * TimeoutS, "timed out");
                foreach (var client in s_owned.OfType<Client>().ToList()) client.Poll();
                Interlocked.Exchange(ref s_frame, new()).SetResult();
            }
            task.GetAwaiter().GetResult();
            return null;
        }
        catch (Exception error)
        {
            return error;
        }
        finally
        {
            foreach (var owned in Enumerable.Reverse(s_owned)) owned.Dispose();
            s_owned.Clear();
            s_frame = new();
        }
    }
}
