process.env.NEXT_TELEMETRY_DISABLED = '1';

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // Canonical and hreflang links count only in the head, so metadata is never streamed.
  htmlLimitedBots: /./,
  // `npm test` runs tsc.
  typescript: { ignoreBuildErrors: true },
  // An installed package never writes in its own folder, as these two caches would.
  images: { unoptimized: true },
  experimental: { isrFlushToDisk: false, externalDir: true },
  // Next gives browser code a stand-in `process`. A library that finds one takes the page for Node, and
  // xterm.js then knows no platform, so AltGr and Option type escape sequences.
  webpack(config, { isServer, webpack }) {
    if (!isServer) config.plugins.push(new webpack.DefinePlugin({ 'typeof process': '"undefined"' }));
    return config;
  },
};
