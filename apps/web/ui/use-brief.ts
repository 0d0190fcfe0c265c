import { useEffect, useState } from 'react';

/** State that is forgotten some time after it is set. */
export function useBrief<T>(milliseconds: number): [T | undefined, (value?: T) => void] {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    if (!value) return;
    const timer = setTimeout(() => setValue(undefined), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return [value, setValue];
}
