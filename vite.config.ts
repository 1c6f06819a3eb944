import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

// `vite build` writes the site and `vite build --ssr` the command line, with its libraries bundled in.
export default defineConfig(({ isSsrBuild }) =>
  isSsrBuild
    ? {
        publicDir: false,
        ssr: { noExternal: true },
        build: {
          outDir: 'dist/cli',
          target: 'node20',
          rolldownOptions: { input: { mscope: 'src/cli/main.ts' } },
        },
      }
    : {
        base: './',
        plugins: [react()],
        worker: { format: 'es' },
        build: { outDir: 'dist/site', chunkSizeWarningLimit: 700 },
        test: { include: ['src/**/*.test.ts'], setupFiles: ['src/testing/setup.ts'], testTimeout: 60_000 },
      },
);
