import { defineConfig } from 'vitest/config';

export default defineConfig({
  base: './',
  build: {
    outDir: '../internal/designer/dist',
    emptyOutDir: true,
    license: { fileName: 'licenses.txt' },
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    modulePreload: false,
    rolldownOptions: {
      onLog: (level, log, print) => {
        if (log.code !== 'MODULE_LEVEL_DIRECTIVE') print(level, log);
      },
      output: {
        entryFileNames: '[name].js',
        chunkFileNames: '[name].js',
        assetFileNames: '[name][extname]',
        // The libraries seldom change, so a file of their own keeps the repository small.
        codeSplitting: { groups: [{ name: 'libraries', test: /node_modules/ }] },
      },
    },
  },
  test: { include: ['src/**/*.test.ts'] },
});
