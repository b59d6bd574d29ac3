interface Details {
  status?: number;
  type?: "invalid_request_error" | "idempotency_error" | "api_error";
  code?: string;
  param?: string;
}

/** A refusal in the shape that Stripe's client turns into its own errors. */
export class StripeError extends Error {
  readonly status: number;
  readonly body: object;

  constructor(message: string, { status = 400, type = "invalid_request_error", ...details }: Details = {}) {
    super(message);
    this.status = status;
    this.body = { error: { type, message, ...details } };
  }
}
