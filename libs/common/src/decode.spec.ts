import fc from 'fast-check';
import { decodeText, decodeUnicode, unicodeDecoderFor } from './decode';

const latin = (text) => Buffer.from(text, 'latin1');
const little = (text) => Buffer.from(text, 'utf16le');
const big = (text) => little(text).swap16();
const MARKED = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 LE with a mark': (text) => little(`\ufeff${text}`),
  'UTF-16 BE with a mark': (text) => big(`\ufeff${text}`),
};
const JAPAN = '\x93\xfa\x96\x7b';

describe('a file', () => {
  it.each(Object.entries({ ...MARKED, 'UTF-16 LE': little, 'UTF-16 BE': big }))(
    'is read as %s',
    (_name, encode) => {
      for (const text of ['', 'PORT=4000', 'WORLD_MOTD=Olá\r\n', '{\n  "mcpServers": {}\n}\n']) {
        expect(decodeText(encode(text))).toBe(text);
      }
    },
  );

  it.each([
    ['A=caf\xe9', 'A=café'],
    ['A=5\x80', 'A=5€'],
    ['WORLD_MOTD=\x93Ol\xe1\x94 \x96 it\x92s Zo\xeb\r\n', 'WORLD_MOTD=“Olá” – it’s Zoë\r\n'],
  ])('is read as Windows-1252 (%#)', (bytes, text) => expect(decodeText(latin(bytes))).toBe(text));

  it('is never misread when it is UTF-8, whatever it resembles', () => {
    const openings = ['', 'BM', 'ID3', '+AGE-', '~{', '# coding: cp1252\n', '<meta charset=koi8-r>'];
    const isRead = (opening, rest) => decodeText(Buffer.from(opening + rest)) === opening + rest;
    fc.assert(fc.property(fc.constantFrom(...openings), fc.string({ unit: 'grapheme' }), isRead), {
      seed: 1,
    });
    expect(isRead('word '.repeat(60_000), 'é')).toBe(true);
  });
});

describe("a page's encoding", () => {
  it.each([
    ['a mark before the header', Buffer.from('\ufeff日本'), 'text/html; charset=windows-1252', '日本'],
    ['the header before meta', latin(`<meta charset=utf-8>${JAPAN}`), 'text/html; charset="sjis"', '日本'],
    ['meta', latin(`<!-- <meta charset=koi8-r> --><meta charset=shift_jis>${JAPAN}`), '', '日本'],
    ['a late meta', latin(`<html>${' '.repeat(9000)}<meta charset=sjis>${JAPAN}`), 'text/html', '日本'],
    [
      'http-equiv',
      latin('<meta http-equiv=Content-Type content="text/html; charset=iso-8859-1">\x93\x805\x94'),
      'text/html',
      '“€5”',
    ],
    ['an XML declaration', latin(`<?xml version="1.0" encoding="Shift_JIS"?>${JAPAN}`), 'text/xml', '日本'],
    ['the header, for ISO-2022-JP', latin('\x1b$BF|K\\\x1b(B'), 'text/plain; charset=iso-2022-jp', '日本'],
    ['the bytes, when its name is unknown', Buffer.from('café'), 'text/plain; charset=none', 'café'],
    ['the bytes, when JSON quotes a tag', Buffer.from('"<meta charset=sjis>é'), 'application/json', 'é'],
    ['the bytes, when they are not UTF-8', latin('<p>caf\xe9 \x80'), 'text/html', 'café €'],
  ])('comes from %s', (_source, bytes, type, text) => {
    expect(decodeText(bytes, type).replace(/^.*>/s, '')).toBe(text);
  });
});

describe('what a program wrote', () => {
  it.each(Object.entries(MARKED))('is read as %s', (_name, encode) => {
    const text = '{"html":"<meta charset=koi8-r>","text":"Zoë 😀"}';
    const bytes = encode(text);
    expect(decodeUnicode(bytes)).toBe(text);
    const decoder = unicodeDecoderFor(bytes);
    expect([...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).join('')).toBe(
      text,
    );
  });
});
