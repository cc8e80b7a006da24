#nullable enable

using System;
using System.Collections.Generic;

namespace Broadside
{
    /// <summary>Values in order of time. Those of one time stay in the order added.</summary>
    internal sealed class History<T> where T : class
    {
        public List<(double TimeS, T Value)> Items { get; } = new();

        public void Add(double timeS, T value) => Items.Insert(CountUpTo(timeS), (timeS, value));

        /// <summary>The last value at or before this time.</summary>
        public T? At(double timeS) => Get(CountUpTo(timeS) - 1);

        public T? Get(int index) => index >= 0 && index < Items.Count ? Items[index].Value : null;

        /// <summary>Keeps the value that holds at this time, and all later ones.</summary>
        public void ForgetBefore(double timeS) =>
            Items.RemoveRange(0, Math.Max(CountUpTo(timeS) - 1, 0));

        public int CountUpTo(double timeS)
        {
            int low = 0, high = Items.Count;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (Items[middle].TimeS <= timeS) low = middle + 1;
                else high = middle;
            }
            return low;
        }
    }
}
