import { within } from '@world/common';
import type { Frame } from 'playwright-core';
import { type Budget, LIMITS } from '../scripts/limits';
import type { DocumentData, FrameNode, PageNode } from '../scripts/page-data';
import { PageDocument } from './page-document';
import { type Box, box, type TreeNode } from './tree';

export type Cut = NonNullable<DocumentData['cutBy']> | 'frames';

export interface PageTree {
  root: Box;
  /** The main one first. */
  documents: PageDocument[];
  cuts: Set<Cut>;
}

/** What a document's place in the page means for it. */
interface Framing {
  depth: number;
  isInert: boolean;
  hasFocus: boolean;
}

/** Frames that have yet to answer an earlier read, and are not waited for again. */
const silentFrames = new WeakSet<Frame>();

/** Reads a page and its frames into one tree. */
export function readTree(mainFrame: Frame): Promise<PageTree> {
  return new TreeReader().read(mainFrame);
}

class TreeReader {
  private readonly left: Budget = {
    nodes: LIMITS.nodes,
    characters: LIMITS.characters,
    controls: LIMITS.controls,
  };
  private framesLeft = LIMITS.frames;
  private readonly documents: PageDocument[] = [];
  private readonly cuts = new Set<Cut>();

  async read(frame: Frame): Promise<PageTree> {
    const document = await PageDocument.read(frame, this.left);
    const children = await this.adopt(document, { depth: 0, isInert: false, hasFocus: true });
    return { root: { kind: 'block', children }, documents: this.documents, cuts: this.cuts };
  }

  /** Counts everything again, since frames are read at the same time, and a page may ignore its budget. */
  private async adopt(document: PageDocument, framing: Framing): Promise<TreeNode[]> {
    const frames: [Box, FrameNode][] = [];
    const convert = (node: PageNode): TreeNode => {
      if (typeof node === 'string') return this.spend('characters', node.length) ? node : '';
      if (!this.spend('nodes', 1)) return '';
      if (node.kind === 'frame') return frames[frames.push([box('block'), node]) - 1]![0];
      if (node.kind !== 'control') return { ...node, children: node.children.map(convert) };
      if (!this.spend('controls', 1)) return '';
      const { isInert, isFocused } = node.data;
      const data = {
        ...node.data,
        isInert: isInert || framing.isInert,
        isFocused: isFocused && framing.hasFocus,
      };
      return { kind: 'control', data, document, label: '', children: node.children.map(convert) };
    };
    this.documents.push(document);
    if (document.data.cutBy) this.cuts.add(document.data.cutBy);
    const nodes = document.data.nodes.map(convert);
    await Promise.all(
      frames.map(async ([place, node]) => (place.children = await this.readFrame(document, node, framing))),
    );
    return nodes;
  }

  private async readFrame(parent: PageDocument, node: FrameNode, outer: Framing): Promise<TreeNode[]> {
    if (outer.depth >= LIMITS.frameDepth || this.framesLeft-- <= 0) {
      this.cuts.add('frames');
      return [];
    }
    const document = await within(LIMITS.frameMs, this.documentIn(parent, node)).catch(() => undefined);
    if (!document || document.url.startsWith('chrome-error:')) {
      return [`(A frame has not loaded, or cannot be read${node.title && `: ${node.title}`}.)`];
    }
    return this.adopt(document, {
      depth: outer.depth + 1,
      isInert: outer.isInert || !!node.isInert,
      hasFocus: outer.hasFocus && !!node.isFocused,
    });
  }

  private async documentIn(parent: PageDocument, { id }: FrameNode): Promise<PageDocument | undefined> {
    const element = await parent.element(id);
    const frame = await element?.contentFrame();
    await element?.dispose();
    if (!frame?.url() || silentFrames.has(frame)) return undefined;
    const timer = setTimeout(() => silentFrames.add(frame), LIMITS.frameMs / 2).unref();
    try {
      return await PageDocument.read(frame, this.left);
    } finally {
      clearTimeout(timer);
      silentFrames.delete(frame);
    }
  }

  private spend(limit: keyof Budget, amount: number): boolean {
    const isWithin = amount <= this.left[limit];
    if (isWithin) this.left[limit] -= amount;
    else this.cuts.add(limit);
    return isWithin;
  }
}
