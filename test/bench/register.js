// Lets the benchmark load the tests' support code and the source, as jest does.
const { transformFileSync } = require('@swc/core');
const Module = require('node:module');
const { join } = require('node:path');
const { transform } = require('../jest.config');

const [[, swc]] = Object.values(transform);
require.extensions['.ts'] = (module, file) => {
  module._compile(transformFileSync(file, { ...swc, module: { type: 'commonjs' } }).code, file);
};

const resolve = Module._resolveFilename;
Module._resolveFilename = (request, ...rest) =>
  resolve(request.replace(/^@world\/([\w-]+)$/, join(__dirname, '../../dist/libs/$1/src')), ...rest);
