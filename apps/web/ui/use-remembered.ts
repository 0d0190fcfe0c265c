import { attempt as tryTo } from 'es-toolkit';
import { useState } from 'react';
import { useHydrated } from './use-hydrated';

type Store = 'localStorage' | 'sessionStorage';

/** A switch that is off until the page has hydrated. In a browser that refuses storage, it lasts until a reload. */
export function useRemembered(store: Store, key: string): [boolean, (on: boolean) => void] {
  const [chosen, setChosen] = useState<boolean>();
  const stored = (): boolean => tryTo(() => window[store].getItem(key))[1] === 'on';
  const on = useHydrated() && (chosen ?? stored());
  const choose = (next: boolean): void => {
    setChosen(next);
    tryTo(() => window[store].setItem(key, next ? 'on' : 'off'));
  };
  return [on, choose];
}
