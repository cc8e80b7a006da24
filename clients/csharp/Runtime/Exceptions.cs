#nullable enable

using System;
using Broadside.V1;

namespace Broadside
{
    /// <summary>The server refused one request. The connection stays open.</summary>
    public sealed class RefusedException : Exception
    {
        public RefusedException(Refusal refusal) : base($"the server refused: {refusal}")
        {
            Refusal = refusal;
        }

        public Refusal Refusal { get; }
    }

    /// <summary>The connection has ended, or was never made.</summary>
    public sealed class ConnectionLostException : Exception
    {
        internal ConnectionLostException(string message, bool mayResume, Exception? cause = null)
            : base(cause == null ? message : $"{message}: {cause.GetBaseException().Message}",
                cause)
        {
            MayResume = mayResume;
        }

        internal ConnectionLostException(Closing closing)
            : this($"the server closed the connection: {closing.Detail}", closing.MayResume)
        {
            Reason = closing.Reason;
        }

        /// <summary>Unspecified unless the server gave a reason.</summary>
        public CloseReason Reason { get; }

        internal bool MayResume { get; }
    }
}
