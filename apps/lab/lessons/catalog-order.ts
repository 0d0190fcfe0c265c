import type { Bundle } from '../../core/lesson/bundle';

/** Otherwise in the order given. Lessons that require each other are all kept. */
export function prerequisitesFirst(bundles: Bundle[]): Bundle[] {
  const unplaced = new Map(bundles.map((bundle) => [bundle.slug, bundle]));
  const place = (slug: string): Bundle[] => {
    const bundle = unplaced.get(slug);
    unplaced.delete(slug);
    return bundle ? [...(bundle.lesson.prerequisites ?? []).flatMap(place), bundle] : [];
  };
  return bundles.flatMap(({ slug }) => place(slug));
}
