import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import tseslint from 'typescript-eslint';

/** Which libraries each library may import. docs/architecture.md lists them in an order that follows from this. */
const LIBRARIES = {
  common: [],
  sdk: [],
  'admin-api': [],
  config: ['common'],
  http: ['common'],
  client: ['common', 'http', 'admin-api'],
  llm: ['common', 'http'],
  interpreter: ['common', 'sdk'],
  store: ['common', 'config', 'admin-api'],
  workspace: ['common', 'sdk', 'config'],
  web: ['common', 'http', 'llm'],
  browser: ['common', 'http', 'web'],
  jobs: ['common', 'sdk', 'config'],
  agents: ['common', 'http', 'client', 'llm', 'web'],
  environments: ['common', 'http', 'sdk', 'store', 'llm', 'web', 'browser', 'workspace', 'config'],
  os: ['common', 'http', 'sdk', 'interpreter', 'jobs', 'store', 'llm', 'config'],
  runs: ['common', 'http', 'sdk', 'config', 'interpreter', 'jobs', 'store', 'llm', 'os', 'agents'],
  webhooks: ['common', 'http', 'config', 'jobs', 'store', 'os'],
  doctor: ['common', 'admin-api', 'sdk', 'config', 'llm', 'jobs', 'store', 'environments', 'os'],
  testing: ['common', 'admin-api', 'sdk', 'config', 'os'],
};
/** The same for the modules of libs/os. A module is entered only through its index. */
const OS_MODULES = {
  screen: [],
  telemetry: [],
  catalogue: [],
  policy: ['catalogue'],
  timers: ['policy'],
  spending: ['policy'],
  worker: ['catalogue', 'screen', 'spending', 'timers'],
  lifecycle: ['catalogue', 'policy', 'worker', 'telemetry'],
  subcommands: ['catalogue', 'policy', 'worker', 'lifecycle', 'screen'],
  inbox: ['catalogue', 'policy', 'worker', 'lifecycle', 'screen', 'timers'],
  builtins: ['inbox', 'catalogue', 'policy', 'spending', 'worker', 'lifecycle', 'screen'],
  turn: ['inbox', 'catalogue', 'policy', 'lifecycle', 'builtins', 'screen', 'telemetry'],
};
const WITHOUT_NEST = ['common', 'http', 'client', 'sdk', 'interpreter', 'llm', 'web', 'browser', 'agents'];
const OS = 'libs/os/src';
const ENVIRONMENTS = 'libs/environments/src';

const foldersOf = (path) =>
  readdirSync(new URL(path, import.meta.url), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name);
const environments = foldersOf(ENVIRONMENTS);

const zones = [
  ...Object.entries(LIBRARIES).map(([library, allowed]) => ({
    target: `libs/${library}`,
    from: 'libs',
    except: [library, ...allowed],
  })),
  ...foldersOf(OS).map((module) => ({
    target: `${OS}/${module}`,
    from: OS,
    except: [module, ...(OS_MODULES[module] ?? []).map((allowed) => `${allowed}/index.ts`)],
    message: 'Imports between modules point one way, and go through the index.',
  })),
  { target: 'libs', from: 'apps' },
  { target: 'apps/gateway', from: 'apps', except: ['gateway'] },
  { target: 'apps/console', from: 'apps', except: ['console'] },
  {
    target: 'apps/console',
    from: 'libs',
    except: ['admin-api'],
    message: 'It is only a client of the admin API.',
  },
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
    files: ['{apps,libs}/**/*.{ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [
        createNodeResolver({
          extensions: ['.ts', '.tsx'],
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
    files: ['{apps,libs}/**/*.{ts,tsx}'],
    ignores: ['**/*.spec.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['apps/console/src/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'JSXAttribute[name.name=dangerouslySetInnerHTML]',
          message: 'What agents wrote stays text.',
        },
      ],
    },
  },
  {
    files: WITHOUT_NEST.map((library) => `libs/${library}/**/*.ts`),
    rules: { 'no-restricted-imports': ['error', { patterns: ['@nestjs/*'] }] },
  },
);
