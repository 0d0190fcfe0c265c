/** One subscriber may hold a whole IPv6 /48, which is 65,536 of what limits count as an address. */
export const networkOf = (address: string): string => address.replace(/:[\da-f]+::\/64$/, '::/48');
