/** Tab goes to the shell, so this is the keyboard's way out of the terminal. */
export const LEAVE_TERMINAL_KEYS = 'Shift+Tab';

interface KeyContext {
  mac: boolean;
  hasSelection: boolean;
  /** Whether a program such as vim has the screen, and may have its own use for Ctrl+V. */
  fullScreen: boolean;
}

/** Who gets a key: the shell, the browser (to move focus or to paste), or our own copy. */
export function keyTarget(
  event: Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'shiftKey' | 'altKey' | 'metaKey'>,
  { mac, hasSelection, fullScreen }: KeyContext,
): 'shell' | 'browser' | 'copy' {
  if (event.altKey || event.metaKey) return 'shell';
  if (event.key === 'Tab' && event.shiftKey) return 'browser';
  if (mac || !event.ctrlKey) return 'shell';
  // In a layout without Latin letters, shortcuts go by the key's place.
  const letter = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  if (letter === 'KeyC' && (event.shiftKey || hasSelection)) return 'copy';
  if (letter === 'KeyV' && (event.shiftKey || !fullScreen)) return 'browser';
  return 'shell';
}
