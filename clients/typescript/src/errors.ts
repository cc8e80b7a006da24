import { CloseReason, Refusal } from "./generated/broadside_pb.js";

/** The server refused one request. The connection stays open. */
export class Refused extends Error {
  override readonly name = "Refused";

  constructor(readonly refusal: Refusal) {
    super(`the server refused: ${(Refusal[refusal] as string | undefined) ?? refusal}`);
  }
}

/** The connection has ended. `reason` is unspecified unless the server gave one. */
export class ConnectionLost extends Error {
  override readonly name = "ConnectionLost";

  constructor(
    detail: string,
    readonly reason = CloseReason.UNSPECIFIED,
  ) {
    super(detail);
  }
}
