import { useState } from 'react';
import { useHydrated } from './use-hydrated';

type Store = 'localStorage' | 'sessionStorage';

function stored(store: Store, key: string): boolean {
  try {
    return window[store].getItem(key) === 'on';
  } catch {
    return false;
  }
}

/** A switch that is off until the page has hydrated. In a browser that refuses storage, it lasts until a reload. */
export function useRemembered(store: Store, key: string): [boolean, (on: boolean) => void] {
  const [chosen, setChosen] = useState<boolean>();
  const on = useHydrated() && (chosen ?? stored(store, key));
  const choose = (next: boolean): void => {
    setChosen(next);
    try {
      window[store].setItem(key, next ? 'on' : 'off');
    } catch {
      // The state above holds it.
    }
  };
  return [on, choose];
}
