import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: '/console/',
  resolve: { tsconfigPaths: true },
  // The gateway replaces this in each reply.
  html: { cspNonce: '__CSP_NONCE__' },
  build: {
    outDir: '../../dist/apps/console',
    emptyOutDir: true,
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    license: { fileName: 'assets/licenses.md' },
    chunkSizeWarningLimit: 1000,
    // Mantine marks each of its files "use client", which only matters to servers that render React.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  server: { proxy: { '/admin': process.env.WORLD_URL ?? 'http://127.0.0.1:3000' } },
});
