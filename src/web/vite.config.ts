import { join } from 'node:path';
import { defineConfig } from 'vite';

const pages = ['builder/ui/index.html', 'dashboard/ui/index.html', 'dashboard/ui/pipeline.html'];

export default defineConfig({
  root: import.meta.dirname,
  // Under a test runner NODE_ENV is not `production`, and the page must be the same whoever builds
  // it.
  define: { 'process.env.NODE_ENV': JSON.stringify('production') },
  oxc: { jsx: { development: false } },
  build: {
    // The content security policy allows no `data:` addresses.
    assetsInlineLimit: 0,
    rolldownOptions: { input: pages.map((page) => join(import.meta.dirname, page)) },
  },
});
