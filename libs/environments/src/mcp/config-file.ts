import { readTextFile, StartupError } from '@world/config';
import { getNodePath, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';

/** A JSON file that a person wrote. Every complaint names its line and column, and never a value. */
export class ConfigFile {
  readonly root: Node;
  private readonly text: string;

  constructor(private readonly path: string) {
    try {
      // Copying from a web page brings no-break spaces into the indentation.
      this.text = readTextFile(path).replace(/^\s+/gm, (indent) => indent.replace(/[^\r\n]/g, ' '));
    } catch (cause) {
      throw new StartupError(`Cannot read WORLD_MCP_CONFIG (${path}): ${(cause as Error).message}`, {
        cause,
      });
    }
    const errors: ParseError[] = [];
    const root = parseTree(this.text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error || !root) this.failAt(error?.offset ?? 0, this.describe(error));
    this.root = root;
  }

  /** The first of these properties that an object has. One that is `null` counts as absent. */
  find(object: Node | undefined, ...keys: string[]): Node | undefined {
    const properties = new Map(this.entries(object));
    return keys.map((key) => properties.get(key)).find(Boolean);
  }

  entries(object: Node | undefined): [string, Node][] {
    return (this.expect(object, 'an object', 'object')?.children ?? [])
      .map(({ children = [] }): [string, Node] => [children[0]!.value as string, children[1]!])
      .filter(([, value]) => value.type !== 'null');
  }

  /** Numbers and booleans count as they were typed, since `"PORT": 8080` is common. */
  string(node: Node | undefined): string | undefined {
    if (!node) return undefined;
    this.expect(node, 'a string', 'string', 'number', 'boolean');
    return node.type === 'string'
      ? (node.value as string)
      : this.text.slice(node.offset, node.offset + node.length);
  }

  strings(list: Node | undefined): string[] {
    return (this.expect(list, 'a list', 'array')?.children ?? []).map((item) => this.string(item)!);
  }

  record(object: Node | undefined): Record<string, string> {
    return Object.fromEntries(this.entries(object).map(([key, value]) => [key, this.string(value)!]));
  }

  boolean(node: Node | undefined): boolean | undefined {
    return this.expect(node, 'true or false', 'boolean')?.value as boolean | undefined;
  }

  fail(node: Node, problem: string): never {
    this.failAt(node.offset, `${getNodePath(node).join('.') || 'the file'} ${problem}`);
  }

  private expect(node: Node | undefined, expected: string, ...types: Node['type'][]): Node | undefined {
    if (node && !types.includes(node.type)) this.fail(node, `must be ${expected}`);
    return node;
  }

  private describe(error: ParseError | undefined): string {
    if (!error || !this.text.trim()) return 'the file is empty';
    if (/[“”‘’']/.test(this.text.charAt(error.offset))) return 'JSON takes only straight double quotes';
    const code = printParseErrorCode(error.error);
    if (code === 'InvalidEscapeCharacter' || code === 'InvalidUnicode') return 'a backslash must be doubled';
    return code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  }

  private failAt(offset: number, problem: string): never {
    const lines = this.text.slice(0, offset).split(/\r\n?|\n/);
    const place = `${this.path}, line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
    throw new StartupError(`Cannot read WORLD_MCP_CONFIG (${place}): ${problem}.`);
  }
}
