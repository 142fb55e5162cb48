import { parserPool } from '../../libs/web/src/extract/parser-pool';

/** What a parser thread makes of a file. */
export const extractionOf = (content, more = {}) =>
  parserPool.extract({
    url: 'https://a.example/files/a',
    contentType: '',
    bytes: Buffer.from(content),
    ...more,
  });

export const textOf = async (content, more) => (await extractionOf(content, more)).text;
