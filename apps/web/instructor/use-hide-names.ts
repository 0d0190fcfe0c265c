import { useRemembered } from '../ui/use-remembered';

export const useHideNames = (): ReturnType<typeof useRemembered> =>
  useRemembered('localStorage', 'tfgarden-hide-names');
