const TIMEOUT_MS = 15_000;

/**
 * Returns the signal that ends a request which has stalled, as the browser would wait for minutes.
 * Safari before 16 has no such signal.
 */
export const timeout = () => AbortSignal.timeout?.(TIMEOUT_MS);
