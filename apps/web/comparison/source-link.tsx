import type { ReactNode } from 'react';
import { PlaceLink, placeName } from '../attempt/place-link';
import { useWords } from '../words/use-words';
import styles from './comparison.module.css';

export function SourceLink(place: { path: string; line: number }): ReactNode {
  const label = useWords().comparison.open({ place: placeName(place) });
  return <PlaceLink place={place} className={styles.place} aria-label={label} />;
}
