#nullable enable

using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Broadside
{
    /// <summary>
    /// Holds calls into the user's code until the client's state is consistent. A handler may
    /// then use the client freely, and one that throws loses no later call.
    /// </summary>
    internal sealed class Callbacks
    {
        private readonly Queue<Action> _waiting = new();

        public void Add(Action callback) => _waiting.Enqueue(callback);

        public void Resolve<T>(TaskCompletionSource<T> task, T result) =>
            Add(() => task.TrySetResult(result));

        public void Reject<T>(TaskCompletionSource<T> task, Exception error) =>
            Add(() => task.TrySetException(error));

        public void Run()
        {
            while (_waiting.TryDequeue(out var callback)) callback();
        }
    }
}
