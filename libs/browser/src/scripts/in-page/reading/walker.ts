import type { Budget, Limits } from '../../limits';
import type { ControlNode, DocumentData, FrameNode, PageNode, Role } from '../../page-data';
import type { Dom } from '../dom';
import type { Hooks } from '../hooks';
import type { Boxes } from './boxes';
import type { Captions } from './captions';
import type { Clickables } from './clickables';
import type { Controls } from './controls';
import type { Fields } from './fields';
import type { Dialog } from './modals';
import type { Visibility } from './visibility';

export type Walker = ReturnType<typeof createWalker>;

interface Parts {
  limits: Limits;
  dom: Dom;
  hooks: Hooks;
  visibility: Visibility;
  captions: Captions;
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
  isInLabel?: boolean;
  isStruck?: boolean;
}

/** A control or a frame. */
export interface Found {
  element: Element;
  data: { role?: Role; isInert?: boolean; isFocused?: boolean };
  dialogs: Dialog[];
}

/** Turns what is drawn into a tree of text, boxes and controls. */
export function createWalker(parts: Parts) {
  const { limits, dom, hooks, visibility, captions, fields, controls, clickables, boxes } = parts;

  return function walk(budget: Budget) {
    captions.forget();
    const left = { ...budget };
    const found = new dom.Map<Element, Found>();
    const dialogs: Dialog[] = [];
    /** Text that is shown in a field's mark, and so not in its own place. */
    const captionTexts = new dom.Set<Text>();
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

    function addHiddenField(nodes: PageNode[], field: Element, scope: Scope) {
      if (found.has(field)) return;
      const control = controlOf(field, controls.roleOf(field)!, [], scope);
      control.data.isHidden = true;
      add(nodes, control);
    }

    function enterLabel(nodes: PageNode[], label: Element, field: Element, scope: Scope) {
      if (captions.shownLabelOf(field) !== label) return;
      const isShown = visibility.isShown(field);
      if (!isShown && fields.mayBeHidden(field)) addHiddenField(nodes, field, scope);
      const role = isShown || found.has(field) ? controls.roleOf(field) : undefined;
      if (!role || (role === 'button' && field.textContent.trim())) return;
      scope.isInLabel = true;
      const caption = captions.captionOf(field);
      if (caption.text.length <= limits.labelLength) for (const text of caption.nodes) captionTexts.add(text);
    }

    function contentOf(element: Element, style: CSSStyleDeclaration, scope: Scope): PageNode[] {
      const nodes: PageNode[] = [];
      if (dom.is(element, 'label') && element.control) enterLabel(nodes, element, element.control, scope);
      if (dom.is(element, 'sup') && /^-?\d+$/.test(element.textContent)) add(nodes, '^');
      const picture = boxes.pictureOf(element);
      if (picture !== undefined) {
        return picture && !scope.isInLabel ? [{ kind: 'image', children: [picture] }] : [];
      }
      const shadowRoot = hooks.shadowRootOf(element);
      if (shadowRoot) shadowRoots.push(shadowRoot);
      const showsText = visibility.showsText(style);
      for (const child of hooks.childrenOf(element)) {
        if (isSpent() || !spend('nodes', 1)) break;
        if (dom.isElement(child)) visit(child, scope, nodes);
        else if (dom.isText(child) && showsText && !(scope.isInLabel && captionTexts.has(child))) {
          addText(nodes, child, style, scope);
        }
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
        if (isFileField && !captions.shownLabelOf(element)) addHiddenField(nodes, element, outer);
        return;
      }
      if (outer.depth >= limits.depth || outer.boxDepth >= limits.boxDepth * 1.5) {
        cutBy ??= 'depth';
        return;
      }

      const mayNest = outer.boxDepth < limits.boxDepth;
      const role = isVisible ? controls.roleOf(element) : undefined;
      const box = mayNest ? boxes.boxOf(element, style) : undefined;
      const scope: Scope = {
        ...outer,
        depth: outer.depth + 1,
        boxDepth: outer.boxDepth + (box || role ? 1 : 0),
        cursor: clickables.cursorFor(element, style, outer.cursor),
        isInert: element.hasAttribute('inert') || (outer.isInert && !element.matches(':modal')),
        isInControl: outer.isInControl || (!!role && role !== 'listbox'),
        isInLabel: outer.isInLabel && !role,
        isStruck: outer.isStruck || style.textDecorationLine.includes('line-through'),
      };
      if (element.matches('iframe, frame')) {
        const { width, height } = element.getBoundingClientRect();
        if (!isVisible || width <= 1 || height <= 1) return;
        const title = dom.attribute(element, 'title');
        const data: FrameNode = { kind: 'frame', id: dom.idOf(element), title, isInert: scope.isInert };
        found.set(element, { element, data, dialogs: scope.dialogs });
        return add(nodes, data);
      }
      if (box?.kind === 'dialog' && isVisible) {
        dialogs.push({ element, box });
        scope.dialogs = [...outer.dialogs, dialogs[dialogs.length - 1]!];
      }

      let content = role && controls.holdsValue(element, role) ? [] : contentOf(element, style, scope);
      const mayClick = isVisible && !scope.isInControl && !scope.isInLabel;
      const isClickable = mayClick && !role && clickables.isClickable(element, style, outer.cursor, content);
      if (role || isClickable) content = [controlOf(element, role ?? 'clickable', content, scope)];
      if (box) {
        box.children = content;
        return add(nodes, box);
      }
      const edge = mayNest ? boxes.edgeOf(element, style) : ' ';
      for (const node of [edge, ...content, edge]) add(nodes, node);
    }

    const nodes: PageNode[] = [];
    const root = dom.ofDocument('documentElement') as Element | null;
    if (root) visit(root, { depth: 0, boxDepth: 0, cursor: 'auto', dialogs: [] }, nodes);
    return { nodes, found, dialogs, shadowRoots, cutBy };
  };
}
