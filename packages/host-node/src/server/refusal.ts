/**
 * The reason why a request does not become a WebSocket. The message goes to a stranger, so it must not quote the
 * request.
 */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
