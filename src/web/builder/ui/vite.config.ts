import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  // Under a test runner NODE_ENV is not `production`, and the page must be the same whoever builds
  // it.
  define: { 'process.env.NODE_ENV': JSON.stringify('production') },
  oxc: { jsx: { development: false } },
  // The content security policy allows no `data:` addresses.
  build: { assetsInlineLimit: 0 },
});
