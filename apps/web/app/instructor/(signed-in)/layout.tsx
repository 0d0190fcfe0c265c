import type { Metadata } from 'next';
import { SignedIn } from '../../../instructor/signed-in';

export const metadata: Metadata = { robots: { index: false } };

export default SignedIn;
