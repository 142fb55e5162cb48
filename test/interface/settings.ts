import { parse } from 'dotenv';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const VALUE = 'the value ';

/**
 * Each setting with its default, and the values that it accepts. The values tried are those in `released`, or else the
 * bounds, choices and examples that its own error message names.
 */
export function readSettings(root, released = {}) {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- The build is chosen at run time.
  const { Settings } = require(join(root, 'dist/libs/config/src'));
  // A spec of libs/config holds this file to the real defaults.
  const defaults = parse(readFileSync(join(root, '.env.example'), 'utf8').replace(/^# (?=[A-Z_]+=)/gm, ''));

  function complaintAbout(name, value) {
    try {
      new Settings({ [name]: value });
    } catch (error) {
      // A setting that only lacks its companions has itself been accepted.
      return error.message.split('\n').find((line) => line.includes(`- ${name} `));
    }
  }

  function describe(name) {
    const values =
      released[name]?.has.filter((item) => item.startsWith(VALUE)).map((item) => item.slice(VALUE.length)) ??
      valuesNamedIn(complaintAbout(name, 'é / é') ?? '');
    const accepted = values.filter((value) => !complaintAbout(name, value));
    const usual = defaults[name] ? [`the default ${defaults[name]}`] : [];
    return { has: [...usual, ...accepted.map((value) => VALUE + value)] };
  }

  return Object.fromEntries(new Settings({}).names.map((name) => [name, describe(name)]));
}

function valuesNamedIn(complaint) {
  return (
    /from (\S+) to (\S+)\.$/.exec(complaint)?.slice(1) ??
    /(?:one of:|such as) (.*)\.$/.exec(complaint)?.[1].split(', ') ??
    complaint.match(/\w+:\/\//g)?.map((scheme) => `${scheme}example.com`) ?? ['example']
  );
}
