import type { Budget, Limits } from '../limits';
import type { ControlNode, DocumentData, PageNode, Role } from '../page-data';
import type { Boxes } from './boxes';
import type { Clickables } from './clickables';
import type { Controls } from './controls';
import type { Dom } from './dom';
import type { Fields } from './fields';
import type { Dialog } from './modals';
import type { Visibility } from './visibility';
import type { Watch } from './watch';

export type Walker = ReturnType<typeof createWalker>;

interface Parts {
  limits: Limits;
  dom: Dom;
  watch: Watch;
  visibility: Visibility;
  fields: Fields;
  controls: Controls;
  clickables: Clickables;
  boxes: Boxes;
}

/** What an element's ancestors mean for it. */
interface Scope {
  depth: number;
  boxDepth: number;
  cursor: string;
  dialogs: Dialog[];
  isInert?: boolean;
  isInControl?: boolean;
  /** Its text is a field's label, and is shown in that field's mark. */
  isInLabel?: boolean;
  isStruck?: boolean;
}

/** A control or a frame. */
export interface Found {
  element: Element;
  data: { isInert?: boolean; isFocused?: boolean };
  dialogs: Dialog[];
}

/** Turns what is drawn into a tree of text, boxes and controls. */
export function createWalker({ limits, dom, watch, visibility, fields, controls, clickables, boxes }: Parts) {
  const LONGEST_LABEL = 200;

  return function walk(budget: Budget) {
    const left = { ...budget };
    const found = new dom.Map<Element, Found>();
    const dialogs: Dialog[] = [];
    const shadowRoots: ShadowRoot[] = [];
    const target = document.querySelector(':target');
    let cutBy: DocumentData['cutBy'];

    function spend(limit: keyof Budget, amount: number): boolean {
      if ((left[limit] -= amount) < 0) cutBy = limit;
      return left[limit] >= 0;
    }
    const isSpent = () => !!cutBy && cutBy !== 'depth';

    function add(nodes: PageNode[], node: PageNode) {
      const last = nodes.length - 1;
      if (typeof node === 'string' && typeof nodes[last] === 'string') nodes[last] += node;
      else if (node) nodes.push(node);
    }

    function addText(nodes: PageNode[], { data }: Text, { whiteSpace }: CSSStyleDeclaration, scope: Scope) {
      const keepsLines = whiteSpace.startsWith('pre') || whiteSpace === 'break-spaces';
      let text = keepsLines ? data : data.replace(/\n\s*/g, ' ');
      const room = left.characters;
      // At a space, so that no part of a secret is left.
      if (!spend('characters', text.length)) text = text.slice(0, Math.max(0, text.lastIndexOf(' ', room)));
      add(nodes, scope.isStruck && text.trim() ? `~~${text}~~` : text);
    }

    function controlOf(element: Element, role: Role, children: PageNode[], scope: Scope): ControlNode {
      const hasWords = children.some(function isWorded(node): boolean {
        if (typeof node === 'string') return /[\p{L}\p{N}]/u.test(node);
        return node.kind !== 'frame' && node.kind !== 'image' && node.children.some(isWorded);
      });
      const data = { ...controls.dataOf(element, role, hasWords), isInert: scope.isInert };
      found.set(element, { element, data, dialogs: scope.dialogs });
      spend('controls', 1);
      return { kind: 'control', data, children };
    }

    function addHiddenField(nodes: PageNode[], field: HTMLInputElement, scope: Scope) {
      if (found.has(field)) return;
      const control = controlOf(field, controls.roleOf(field)!, [], scope);
      control.data.isHidden = true;
      add(nodes, control);
    }

    function contentOf(element: Element, style: CSSStyleDeclaration, scope: Scope): PageNode[] {
      const nodes: PageNode[] = [];
      const field = dom.is(element, 'label') && element.control;
      if (field && fields.shownLabelOf(field) === element) {
        const isShown = visibility.isShown(field);
        if (!isShown && fields.mayBeHidden(field)) addHiddenField(nodes, field, scope);
        const isShort = visibility.textOf(element, false).length <= LONGEST_LABEL;
        scope.isInLabel =
          isShort && (isShown || found.has(field)) && !field.matches('button, output, meter, progress');
      }
      const picture = boxes.pictureOf(element);
      if (picture !== undefined)
        return picture && !scope.isInLabel ? [{ kind: 'image', children: [picture] }] : [];
      const shadowRoot = watch.shadowRootOf(element);
      if (shadowRoot) shadowRoots.push(shadowRoot);
      const showsText = !scope.isInLabel && visibility.showsText(style);
      for (const child of watch.childrenOf(element)) {
        if (isSpent() || !spend('nodes', 1)) break;
        if (dom.isElement(child)) visit(child, scope, nodes);
        else if (dom.isText(child) && showsText) addText(nodes, child, style, scope);
      }
      return nodes;
    }

    function visit(element: Element, outer: Scope, nodes: PageNode[]): void {
      const style = dom.styleOf(element);
      if (element === target) add(nodes, { kind: 'target', children: [] });
      const isVisible = style.visibility === 'visible';
      if (visibility.hidesAll(element, style) || (!isVisible && fields.isField(element))) {
        // A file field is often out of sight, behind a button or a place to drop files.
        const isFileField = dom.is(element, 'input') && element.type === 'file';
        if (isFileField && !fields.shownLabelOf(element)) addHiddenField(nodes, element, outer);
        return;
      }
      if (outer.depth >= limits.depth) return void (cutBy ??= 'depth');

      const mayNest = outer.boxDepth < limits.boxDepth;
      const role = isVisible && mayNest ? controls.roleOf(element) : undefined;
      const box = mayNest ? boxes.boxOf(element, style) : undefined;
      const scope: Scope = {
        ...outer,
        depth: outer.depth + 1,
        boxDepth: outer.boxDepth + (box || role ? 1 : 0),
        cursor: style.cursor,
        isInert: element.hasAttribute('inert') || (outer.isInert && !element.matches(':modal')),
        isInControl: outer.isInControl || (!!role && role !== 'listbox'),
        isInLabel: outer.isInLabel && !role,
        isStruck: outer.isStruck || style.textDecorationLine.includes('line-through'),
      };
      if (element.matches('iframe, frame')) {
        const { width, height } = element.getBoundingClientRect();
        if (!isVisible || width <= 1 || height <= 1) return;
        const data = {
          kind: 'frame' as const,
          id: dom.idOf(element),
          title: dom.attribute(element, 'title'),
        };
        found.set(element, { element, data: { ...data, isInert: scope.isInert }, dialogs: scope.dialogs });
        return add(nodes, found.get(element)!.data as PageNode);
      }
      if (box?.kind === 'dialog' && isVisible) {
        dialogs.push({ element, box });
        scope.dialogs = [...outer.dialogs, dialogs[dialogs.length - 1]!];
      }

      let content = role && controls.holdsValue(element, role) ? [] : contentOf(element, style, scope);
      const mayClick = isVisible && mayNest && !scope.isInControl && !scope.isInLabel;
      const isClickable = mayClick && !role && clickables.isClickable(element, style, outer.cursor, content);
      if (role || isClickable) content = [controlOf(element, role ?? 'clickable', content, scope)];
      if (box) return add(nodes, ((box.children = content), box));
      const edge = mayNest ? boxes.edgeOf(element, style) : ' ';
      for (const node of [edge, ...content, edge]) add(nodes, node);
    }

    const nodes: PageNode[] = [];
    const root = dom.ofDocument('documentElement') as Element | null;
    if (root) visit(root, { depth: 0, boxDepth: 0, cursor: 'auto', dialogs: [] }, nodes);
    return { nodes, found, dialogs, shadowRoots, cutBy };
  };
}
