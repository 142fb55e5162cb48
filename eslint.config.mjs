import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import tseslint from 'typescript-eslint';

/** Which libraries each library may import: the table in docs/architecture.md. */
const ROOMS = {
  sdk: [],
  config: [],
  llm: [],
  interpreter: ['sdk'],
  store: ['config'],
  web: ['llm'],
  jobs: ['sdk', 'config'],
  agents: ['llm', 'web'],
  environments: ['sdk', 'store', 'llm', 'web', 'config'],
  os: ['sdk', 'interpreter', 'jobs', 'store', 'llm', 'config'],
};
const WITHOUT_NEST = ['sdk', 'interpreter', 'llm', 'web', 'agents'];
const ENVIRONMENTS = 'libs/environments/src';

const foldersOf = (path) =>
  readdirSync(new URL(path, import.meta.url), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name);
const environments = foldersOf(ENVIRONMENTS);

const zones = [
  ...Object.entries(ROOMS).map(([room, allowed]) => ({
    target: `libs/${room}`,
    from: 'libs',
    except: [room, ...allowed],
  })),
  { target: 'libs', from: 'apps' },
  { target: 'apps/gateway', from: 'apps', except: ['gateway'] },
  { target: 'apps/worker', from: 'apps', except: ['worker'] },
  {
    target: 'apps/cli',
    from: 'apps',
    except: ['cli', 'gateway/src/bootstrap.ts', 'worker/src/bootstrap.ts'],
  },
  ...environments.map((name) => ({
    target: `${ENVIRONMENTS}/${name}`,
    from: environments.filter((other) => other !== name).map((other) => `${ENVIRONMENTS}/${other}`),
    message: 'No environment imports another.',
  })),
];

export default tseslint.config(
  { ignores: ['dist', 'coverage', '.world', 'plugins'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.jest } },
    rules: {
      curly: ['error', 'multi-line'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.{js,cjs}'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['{apps,libs}/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [
        createNodeResolver({
          extensions: ['.ts'],
          extensionAlias: { '.js': ['.ts', '.js'] },
          tsconfig: { configFile: `${import.meta.dirname}/tsconfig.json` },
        }),
      ],
    },
    rules: {
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  {
    files: ['{apps,libs}/**/*.ts'],
    ignores: ['**/*.spec.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: WITHOUT_NEST.map((room) => `libs/${room}/**/*.ts`),
    rules: { 'no-restricted-imports': ['error', { patterns: ['@nestjs/*'] }] },
  },
);
