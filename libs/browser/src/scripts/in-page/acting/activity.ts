/* eslint-disable @typescript-eslint/unbound-method -- The proxies pass `this` on. */
import type { ActivityWatch } from '../../types';
import type { Hooks } from '../hooks';

/** Tracks timers, animations and changes to the document, so that the tab can tell when the page has settled. */
export function createActivity({ hooks }: { hooks: Hooks }): ActivityWatch {
  const LONGEST_TIMER_MS = 3000;
  /** A timer that repeats is awaited for this long after an action, as it may be a countdown. */
  const REPEATING_MS = 2000;
  /** A node that changes for longer than this with no pause is a clock or an animation. */
  const ENDLESS_CHANGE_MS = 1000;
  const PAUSE_MS = 300;
  const LONGEST_TRANSITION_MS = 600;
  const MAX_TRACKED = 1000;
  const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value])';
  /** These count only while they move, since such names have other uses. */
  const SPINNER = '[class*=spin i], [class*=skeleton i], [class*=loading i], [class*=loader i]';
  const BUSY_TEXT =
    /^(?:loading|please wait|saving|searching|processing|submitting)[\w ]{0,30}(?:…|\.\.\.)$/i;

  const isWritten = location.protocol === 'about:';
  const now = performance.now.bind(performance);
  let actedAt = 0;
  let changedAt = 0;

  const timers = new Map<unknown, { kind: string; isAwaited: boolean; endsAt: number }>();
  let earlierKinds = new Set<string>();
  const firedKinds = new Set<string>();

  for (const name of ['setTimeout', 'setInterval'] as const) {
    const repeats = name === 'setInterval';
    const apply = (start: (...values: unknown[]) => unknown, self: unknown, values: unknown[]) => {
      const [handler, delay, ...rest] = values;
      const ms = Number(delay) || 0;
      if (typeof handler !== 'function' || ms > LONGEST_TIMER_MS || timers.size >= MAX_TRACKED) {
        return Reflect.apply(start, self, values);
      }
      const kind = `${ms} ${Function.prototype.toString.call(handler).slice(0, 100)}`;
      const isRepeat = repeats || firedKinds.has(kind);
      const isAwaited = !earlierKinds.has(kind) && (!isRepeat || actedAt > 0);
      const id = start.call(
        self,
        function (this: unknown, ...given: unknown[]) {
          if (!repeats) timers.delete(id);
          if (firedKinds.size < MAX_TRACKED) firedKinds.add(kind);
          Reflect.apply(handler, this, given);
        },
        delay,
        ...rest,
      );
      timers.set(id, { kind, isAwaited, endsAt: isRepeat ? actedAt + REPEATING_MS : Infinity });
      return id;
    };
    Reflect.set(window, name, new Proxy(window[name] as (...values: unknown[]) => unknown, { apply }));
  }
  for (const name of ['clearTimeout', 'clearInterval'] as const) {
    const apply = (clear: (id?: number) => void, self: unknown, [id]: [number?]) => {
      timers.delete(id);
      clear.call(self, id);
    };
    Reflect.set(window, name, new Proxy(window[name], { apply }));
  }

  const runs = new WeakMap<Node, { from: number; to: number }>();
  let earlierBusy = new Set<Element>();
  const onChange = (node: Node, time: number) => {
    const last = runs.get(node);
    const from = last && time - last.to < PAUSE_MS ? last.from : time;
    runs.set(node, { from, to: time });
    const isOld = from < actedAt - PAUSE_MS;
    if (!isOld && time - from < ENDLESS_CHANGE_MS) changedAt = time;
  };
  const observer = new MutationObserver((records) => {
    const time = now();
    for (const { target } of records) onChange(target, time);
  });
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  observer.observe(document, everything);
  hooks.onShadowRoot((root) => observer.observe(root, everything));
  addEventListener('scroll', ({ target }) => onChange(target as Node, now()), true);

  const busyElements = () => {
    const spinners = document
      .getAnimations()
      .filter(({ effect }) => effect?.getComputedTiming().endTime === Infinity)
      .flatMap(({ effect }) => (effect as KeyframeEffect).target?.closest(SPINNER) ?? []);
    const found = [...document.querySelectorAll(BUSY), ...spinners].slice(0, MAX_TRACKED);
    const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { data, parentElement } = texts.currentNode as Text;
      if (parentElement && data.length < 200 && BUSY_TEXT.test(data.trim())) found.push(parentElement);
    }
    return found.filter((element) => {
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
      const { top, bottom, width, height } = element.getBoundingClientRect();
      // One that is out of view waits to be scrolled to.
      return width * height > 0 && bottom > 0 && top < innerHeight;
    });
  };
  const isTransition = (animation: Animation) =>
    animation.playState === 'running' &&
    Number(animation.effect?.getComputedTiming().endTime) <= LONGEST_TRANSITION_MS &&
    !/color|shadow|background|border|outline|fill|stroke/.test(
      (animation as CSSTransition).transitionProperty,
    );
  const redirectsSoon = () => {
    const content =
      document.querySelector<HTMLMetaElement>('meta[http-equiv=refresh i]:not(noscript *)')?.content ?? '';
    return /url/i.test(content) && parseFloat(content) * 1000 <= LONGEST_TIMER_MS;
  };

  return {
    beforeAction() {
      actedAt = now();
      earlierKinds = new Set([...timers.values()].map(({ kind }) => kind));
      for (const timer of timers.values()) timer.isAwaited = false;
      firedKinds.clear();
      earlierBusy = new Set(busyElements());
    },
    read: () => ({
      // A script that writes a popup's document often leaves it open.
      isParsing: actedAt === 0 && document.readyState === 'loading' && !isWritten,
      isBlank: performance.getEntriesByName('first-contentful-paint').length === 0,
      hasTimer:
        [...timers.values()].some(({ isAwaited, endsAt }) => isAwaited && endsAt > now()) ||
        document.getAnimations().some(isTransition) ||
        (actedAt === 0 && redirectsSoon()),
      isBusy: busyElements().some((element) => !earlierBusy.has(element)),
      quietMs: now() - changedAt,
    }),
  };
}
