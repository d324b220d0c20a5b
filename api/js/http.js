// Refusals, and which of them are worth another try.

/** A refusal. `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  constructor(status, problem = {}) {
    super(problem.detail ?? `The server answered ${status}.`);
    Object.assign(this, { name: "ApiError", status, code: problem.code, problem });
    this.problems = problem.problems ?? [];
  }

  /** Whether the same request may work in a moment. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export const unreachable = () =>
  new ApiError(0, { detail: "The server cannot be reached. Check the connection and try again." });

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const TRIES = 6;
const LONGEST_WAIT_SECONDS = 10;

/** Tries again, ever more slowly, while the failure is one that passes. */
export async function patiently(attempt, { untilReached = false } = {}) {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt();
    } catch (error) {
      const unending = untilReached && error.status === 0;
      const asked = error.retryAfter ?? 0;
      if (!error.passing || asked > LONGEST_WAIT_SECONDS || (tried >= TRIES && !unending)) throw error;
      await pause(Math.max(asked * 1000, 250 * 2 ** Math.min(tried, TRIES - 1)));
    }
  }
}

/** Not randomUUID, which a page shared over plain HTTP does not have. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
