/** `amount(2, 'hint')` is "2 hints". */
export const amount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
