/**
 * Turns a query for many into one for each caller. A lone call goes at once, and those that come while
 * it runs go together next. `query` answers in the order that it was asked.
 */
export function batched<Input, Output>(
  query: (inputs: Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  let last: Promise<unknown> = Promise.resolve();
  let next: { inputs: Input[]; outputs: Promise<Output[]> } | undefined;
  return async (input) => {
    if (!next) {
      const inputs: Input[] = [];
      const outputs = last.then(() => {
        next = undefined;
        return query(inputs);
      });
      next = { inputs, outputs };
      last = outputs.catch(() => undefined);
    }
    const index = next.inputs.push(input) - 1;
    return (await next.outputs)[index] as Output;
  };
}

/** Runs work for all who have asked since its last run began, so that it is never older than their asking. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  const run = batched<undefined, undefined>(() => work().then(() => []));
  return () => run(undefined);
}
