import type { DOMAttributes } from 'react';
import type { Place } from '../../core/workbench/graph';

/** The edge or node under the pointer or the focus, and its lines. */
export interface Pointed {
  key: string;
  places: Place[];
}

export interface Pointing {
  pointed?: Pointed;
  point: (pointed: Pointed | undefined) => void;
}

export function pointingAt(point: Pointing['point'], key: string, places: Place[]): DOMAttributes<Element> {
  const enter = (): void => point({ key, places });
  const leave = (): void => point(undefined);
  return { onMouseEnter: enter, onFocus: enter, onMouseLeave: leave, onBlur: leave, onClickCapture: leave };
}
