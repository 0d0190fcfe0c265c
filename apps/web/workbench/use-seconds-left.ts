import { useEffect, useState } from 'react';
import type { SandboxView } from '../../core/views';

const TICK_MS = 250;

/** Counts down on the monotonic clock, so a wrong system time does not matter. */
export function useSecondsLeft(sandbox: SandboxView): number | undefined {
  const [tick, setTick] = useState<{ sandbox: SandboxView; seconds: number }>();

  useEffect(() => {
    if (sandbox.state !== 'ready') return;
    const deadline = performance.now() + sandbox.expiresInMs;
    const timer = setInterval(() => {
      const seconds = toSeconds(deadline - performance.now());
      setTick((last) =>
        last?.sandbox === sandbox && last.seconds === seconds ? last : { sandbox, seconds },
      );
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [sandbox]);

  if (sandbox.state !== 'ready') return undefined;
  return tick?.sandbox === sandbox ? tick.seconds : toSeconds(sandbox.expiresInMs);
}

function toSeconds(milliseconds: number): number {
  return Math.max(0, Math.ceil(milliseconds / 1000));
}
