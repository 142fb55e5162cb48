import { wholeResources, wholeResult } from './whole-content';

const BYTES = Buffer.from([0x89, 0, 0xff]);
const image = { type: 'image', mimeType: 'image/png', data: BYTES.toString('base64') };

describe('for a pipe', () => {
  it('a resource is its text or its bytes, with no label', () => {
    expect(wholeResources('memo', [{ uri: 'memo://a', text: 'a,b' }]).output.text).toBe('a,b');
    expect(wholeResources('memo', [{ uri: 'memo://a', blob: image.data }])).toEqual({ bytes: [BYTES] });
  });

  it('one picture is its bytes, also if structured content repeats it', () => {
    for (const structuredContent of [undefined, { content: [image] }]) {
      expect(wholeResult('lab', { content: [image], structuredContent })).toEqual({ bytes: [BYTES] });
    }
  });

  it('a picture beside other content is a data URL', () => {
    const url = `data:image/png;base64,${image.data}`;
    const textOf = (result) => wholeResult('lab', result).output.text;
    expect(textOf({ content: [{ type: 'text', text: 'Chart' }, image] })).toBe(`Chart\n${url}`);
    expect(textOf({ content: [image], structuredContent: { width: 3 } })).toBe(`${url}\n{"width":3}`);
  });

  it('silence is no content', () => {
    expect(wholeResult('lab', { content: [] }).output.aside).toBe(true);
  });
});
