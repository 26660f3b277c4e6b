// Shares the library's jobs among a world's own threads. The thread pool would allocate for each batch.
using System;
using System.Threading;

namespace Inkfield.Native;

internal sealed unsafe class Workers : IDisposable
{
    private readonly object turn = new();
    private readonly SemaphoreSlim started = new(0);
    private readonly SemaphoreSlim finished = new(0);
    private readonly int threadCount;
    private delegate* unmanaged[Cdecl]<void*, uint, void> job;
    private void* context;
    private uint jobCount;
    private long taken;
    private volatile bool stopping;

    public Workers(int threadCount)
    {
        this.threadCount = threadCount;
        for (var index = 0; index < threadCount; index++)
        {
            new Thread(Serve) { IsBackground = true, Name = "Inkfield" }.Start();
        }
    }

    /// <summary>The calling thread works too, and returns when all jobs are done.</summary>
    public void Run(IntPtr function, void* shared, uint count)
    {
        lock (turn)
        {
            job = (delegate* unmanaged[Cdecl]<void*, uint, void>)function;
            context = shared;
            jobCount = count;
            taken = 0;
            started.Release(threadCount);
            Work();
            for (var index = 0; index < threadCount; index++)
            {
                // A thread that has not woken yet has nothing left to do, and is not waited for.
                if (!started.Wait(0))
                {
                    finished.Wait();
                }
            }
        }
    }

    /// <summary>It waits for no thread, since it may run in a finalizer.</summary>
    public void Dispose()
    {
        stopping = true;
        started.Release(threadCount);
    }

    private void Serve()
    {
        for (started.Wait(); !stopping; started.Wait())
        {
            Work();
            finished.Release();
        }
    }

    private void Work()
    {
        for (long next; (next = Interlocked.Increment(ref taken)) <= jobCount;)
        {
            job(context, (uint)(next - 1));
        }
    }
}
