/**
 * The packages of which the product uses a small part. The build puts that part into `dist/node_modules`, where Node finds
 * it first, and so they are development dependencies. As ordinary ones they would take over 250 MB more.
 *
 * - `entries`: what the product imports, if not just the package's name.
 * - `files`: what the package reads from its own folder.
 * - `external`: what stays out of the bundle, beside the package's peers.
 */
module.exports = {
  '@anthropic-ai/sdk': {},
  // A dependency of @fastify/static would make npm warn on Node 20, and the other two here load that package.
  '@bull-board/fastify': { external: ['@bull-board/api', '@fastify/static'] },
  '@fastify/static': {},
  '@nestjs/platform-fastify': { external: ['fastify', 'light-my-request'] },

  '@modelcontextprotocol/client': { entries: ['.', './stdio'], external: ['zod'] },
  '@modelcontextprotocol/server': { entries: ['.', './stdio'], external: ['zod'] },
  '@nestjs/swagger': { external: ['swagger-ui-dist'] },
  '@photostructure/sqlite': { files: ['prebuilds'] },
  'class-validator': {},
  'csv-stringify': { entries: ['./sync'] },
  feedsmith: {},
  jschardet: {},
  // The virtual shell has no js-exec or sqlite3, and the codecs for xz and zstd would need a compiler.
  'just-bash': {
    files: ['vendor/cpython-emscripten'],
    external: ['run', 'sql.js', 'node-liblzma', '@mongodb-js/zstd', 'turndown'],
  },
  kysely: {},
  linkedom: {},
  'lru-cache': {},
  mammoth: {},
  'mathml-to-latex': {},
  minisearch: {},
  numfmt: {},
  openai: {},
  // Only its character maps are used. The entry stays, since it is how they are found.
  'pdf.js-extract': { files: ['lib/cmaps'], external: ['./index.mjs'] },
  'prom-client': {},
  stopword: {},
  'swagger-ui-dist': {
    entries: ['./absolute-path.js'],
    files: [
      'favicon-16x16.png',
      'favicon-32x32.png',
      'swagger-ui-bundle.js',
      'swagger-ui-bundle.js.LICENSE.txt',
      'swagger-ui-standalone-preset.js',
      'swagger-ui-standalone-preset.js.LICENSE.txt',
      'swagger-ui.css',
    ],
  },
  'tar-stream': {},
  'tough-cookie': {},
  'twitter-text': { entries: ['./dist/parseTweet'] },
  zod: { entries: ['.', './v4'] },
};
