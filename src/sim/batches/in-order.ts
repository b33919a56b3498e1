/**
 * Starts `work` on up to `depth` inputs at a time, and yields the results in the inputs' order, so that neither the
 * results nor the memory depend on who finishes first. It ends early, and at once, when `signal` aborts.
 */
export async function* inOrder<Input, Output>(
  inputs: Iterator<Input>,
  depth: number,
  work: (input: Input) => Promise<Output>,
  signal?: AbortSignal,
): AsyncGenerator<Output> {
  const underWay: Promise<Output>[] = [];
  while (!signal?.aborted) {
    while (underWay.length < depth) {
      const next = inputs.next();
      if (next.done) break;
      const started = work(next.value);
      // A failure is thrown when its turn comes, which may be never.
      started.catch(() => undefined);
      underWay.push(started);
    }
    const oldest = underWay.shift();
    if (oldest === undefined) return;
    await settledOrAborted(oldest, signal);
    if (!signal?.aborted) yield await oldest;
  }
}

/** Racing one long-lived promise of the abort would keep every result alive until the end. */
function settledOrAborted(promise: Promise<unknown>, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      signal?.removeEventListener("abort", done);
      resolve();
    };
    signal?.addEventListener("abort", done);
    promise.then(done, done);
  });
}
